import type { InjectionKey } from 'vue';

/** True beside results, where the fields leave out their explanations and rare options. */
export const BRIEF: InjectionKey<boolean> = Symbol('brief');
