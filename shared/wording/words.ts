import type { Settings } from '../analysis/schema';

/** A change of settings that answers a problem or a warning. Each key replaces the settings' key of that name. */
export interface Fix {
  label: string;
  settings: Partial<Settings>;
  /** If set, `settings.import` is for the file of this join, and not for the table. */
  join?: number;
}

/** Where a problem lies. */
export interface Place {
  /** The analysis key whose control mends it, as a dotted path: `target`, `import.decimal`. */
  key?: string;
  file?: string;
  line?: number;
  column?: string;
}

/** The parts of its place that a problem's sentence names, and that the caller must therefore give. */
export type At<Part extends keyof Place> = Required<Pick<Place, Part>>;

export interface ProblemWords {
  message: string;
  remedy: string;
  fixes?: Fix[];
  /** The sheets to choose from, when a workbook could not be read. */
  sheets?: string[];
  /** Words among numbers, to which `import.wordValues` can give a value. */
  words?: string[];
}

export interface WarningWords {
  message: string;
  /** It changes how the finding should be read, so it stands beside it. */
  serious?: boolean;
  fixes?: Fix[];
}

/** Each code, and how its facts are put into words. A code with several wordings has entries named `code/variant`. */
export type ProblemCatalogue = Record<string, (facts: never, place: never) => ProblemWords>;

export type WarningCatalogue = Record<string, (facts: never) => WarningWords>;
