import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const folderOf = (version) => join(import.meta.dirname, `../fixtures/calibration-v${version}`);

/** Saved by the release that introduced each version, from synthetic data. They are never written again. */
export const STORED_CALIBRATIONS = [1, 2].flatMap((version) =>
  readdirSync(folderOf(version))
    .filter((file) => file.endsWith('.equicover'))
    .map((file) => {
      const path = join(folderOf(version), file);
      const text = readFileSync(path, 'utf8');
      return { version, name: file.replace('.equicover', ''), path, text, content: text.split('\n')[1] };
    }),
);

/** The rows that every fixture's expected answers are for. */
export const NEW_ROWS = join(folderOf(1), 'new.csv');
