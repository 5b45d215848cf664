import { parse } from 'node:path';
import { keyPairs } from '#shared/analysis/join';
import { parseWith } from '#shared/analysis/parse';
import { settingsSchema } from '#shared/analysis/schema';
import type { Draft } from '#shared/bridge';
import { refuse } from '#shared/problem';
import { writeAnalysisFile } from '../io/analysis-file';
import type { Context } from './context';
import { ANALYSES } from './dialogs';
import type { Unsaved } from './profile';

/** The analysis being edited: saving it, keeping it against a crash, and asking before it is dropped. */
export class Drafts {
  /** False while the profile holds only what an earlier launch left. */
  #editing = false;

  constructor(private readonly context: Context) {}

  keep(draft: Draft | null): void {
    this.context.profile.unsaved.set(draft ? this.#byPaths(draft) : undefined);
    this.#editing = draft !== null;
  }

  /** Answers with the path, or undefined if the user backed out. */
  save(draft: Draft, saveAs: boolean): Promise<string | undefined> {
    return this.#write(this.#byPaths(draft), saveAs);
  }

  async confirmLeave(): Promise<boolean> {
    const unsaved = this.context.profile.unsaved.value;
    if (!unsaved || !this.#editing) return true;
    const choice = await this.context.dialogs.askToSave(parse(unsaved.file ?? unsaved.job.data).base);
    if (choice === 'stay' || (choice === 'save' && !(await this.#write(unsaved, false)))) return false;
    this.keep(null);
    return true;
  }

  #byPaths(draft: Draft): Unsaved {
    const { handles } = this.context;
    return { job: handles.resolveJob(draft), file: draft.file && handles.pathOf(draft.file, 'analysis') };
  }

  async #write({ job, file }: Unsaved, saveAs: boolean): Promise<string | undefined> {
    const { dialogs, profile } = this.context;
    // Half-finished settings would make a file that can't be opened again.
    parseWith(settingsSchema, job.settings);
    const keyless = job.join?.find(({ on }) => keyPairs(on).length === 0);
    if (keyless) refuse('no-join-key', {}, { file: parse(keyless.data).base });
    const path =
      file && !saveAs ? file : await dialogs.savePath('Save the analysis', parse(file ?? job.data).name, ANALYSES);
    if (!path) return undefined;
    await writeAnalysisFile(path, job);
    profile.remember(path);
    return path;
  }
}
