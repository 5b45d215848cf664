/** Some of the options of any one kind in a union such as `Model`. */
export type OptionsOf<Union> = Union extends unknown ? Partial<Omit<Union, 'kind'>> : never;
