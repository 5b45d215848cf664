import { join } from 'node:path';
import * as z from 'zod';
import { joinsSchema } from '#shared/analysis/join';
import { ProfileFile } from './profile-file';
import { draftSettingsSchema } from './requests';

const MOST_RECENT = 10;

const windowSchema = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() }),
  maximised: z.boolean(),
  zoomFactor: z.number().min(0.25).max(5),
});

const preferencesSchema = z.object({
  window: windowSchema.optional().catch(undefined),
  recent: z.array(z.string()).catch([]),
});

const unsavedSchema = z.object({
  file: z.string().optional(),
  job: z.object({
    data: z.string(),
    newData: z.string().optional(),
    dataSha256: z.string().optional(),
    join: joinsSchema(z.string()).optional(),
    settings: draftSettingsSchema,
  }),
});

export type WindowState = z.output<typeof windowSchema>;
/** An analysis being edited, with its files named by path instead of by handle. */
export type Unsaved = z.output<typeof unsavedSchema>;

/** All that the app remembers between launches. */
export class Profile {
  readonly unsaved: ProfileFile<Unsaved>;
  readonly #preferences: ProfileFile<z.output<typeof preferencesSchema>>;
  onRecentChange = (): void => undefined;

  constructor(
    readonly folder: string,
    onFailure: (thrown: unknown) => void,
  ) {
    this.#preferences = new ProfileFile(join(folder, 'settings.json'), 1, preferencesSchema, onFailure);
    this.unsaved = new ProfileFile(join(folder, 'unsaved.json'), 1, unsavedSchema, onFailure);
  }

  get window(): WindowState | undefined {
    return this.#preferences.value?.window;
  }

  set window(window: WindowState) {
    this.#preferences.set({ window, recent: this.recent });
  }

  /** Paths, the latest first. */
  get recent(): string[] {
    return this.#preferences.value?.recent ?? [];
  }

  set recent(paths: string[]) {
    this.#preferences.set({ window: this.window, recent: [...new Set(paths)].slice(0, MOST_RECENT) });
    this.onRecentChange();
  }

  remember(path: string): void {
    this.recent = [path, ...this.recent];
  }

  async written(): Promise<void> {
    await Promise.all([this.#preferences.written(), this.unsaved.written()]);
  }
}
