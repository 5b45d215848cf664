/** A place that Electron can be had from. */
export interface ElectronSource {
  name: string;
  version: string;
  /** Leaves an unpacked distribution somewhere under `scratch`, and returns its folder. Throws the reason if it can't. */
  fetch(scratch: string): Promise<string>;
}
