import { readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import * as z from 'zod';
import { writeFiles } from '../io/write-files';

const stamped = z.object({ version: z.number() });

function readJson(path: string): unknown {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    return undefined;
  }
}

/**
 * A small versioned file of the app's own. One that is missing or damaged reads as nothing, as it must never stop
 * the app from starting. One that a newer version wrote also reads as nothing, and is left untouched.
 */
export class ProfileFile<Value extends object> {
  #value: Value | undefined;
  #writing: Promise<void> = Promise.resolve();
  readonly #isNewer: boolean;

  constructor(
    private readonly path: string,
    private readonly version: number,
    schema: z.ZodType<Value>,
    private readonly onFailure: (thrown: unknown) => void,
  ) {
    const stored = readJson(path);
    this.#isNewer = (stamped.safeParse(stored).data?.version ?? 0) > version;
    this.#value = this.#isNewer ? undefined : schema.safeParse(stored).data;
  }

  get value(): Value | undefined {
    return this.#value;
  }

  /** Takes effect at once, and reaches the disk in the background. `undefined` deletes the file. */
  set(value: Value | undefined): void {
    this.#value = value;
    if (this.#isNewer) return;
    const writeUnlessReplaced = async (): Promise<void> => (this.#value === value ? this.#write(value) : undefined);
    this.#writing = this.#writing.then(writeUnlessReplaced).catch(this.onFailure);
  }

  written(): Promise<void> {
    return this.#writing;
  }

  async #write(value: Value | undefined): Promise<void> {
    if (!value) return rm(this.path, { force: true });
    const content = JSON.stringify({ version: this.version, ...value }, null, 2);
    await writeFiles([{ path: this.path, content }], []);
  }
}
