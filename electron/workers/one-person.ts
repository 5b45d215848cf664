import { stat } from 'node:fs/promises';
import type { Session } from '#shared/session';
import { wordWarning } from '#shared/wording/warnings/warnings';
import { answerPerson, personFields } from '../engine/pipeline/one-person';
import type { Runtime } from '../engine/runtime';
import type { SavedCalibration } from '../io/calibration/content';
import { readCalibrationFile } from '../io/calibration/file';

/** The form for one person. It keeps the calibration between keystrokes, and nothing that was typed. */
export function personCalls(runtime: () => Runtime): Pick<Session<string>, 'personFields' | 'answerPerson'> {
  let kept: { state: string; saved: SavedCalibration } | undefined;

  async function read(path: string): Promise<SavedCalibration> {
    // A file that can't be examined can't be read either, and the reader says why.
    const file = await stat(path).catch(() => undefined);
    const state = JSON.stringify([path, file?.size, file?.mtimeMs, file?.ctimeMs]);
    if (kept?.state !== state) kept = { state, saved: await readCalibrationFile(path) };
    return kept.saved;
  }

  return {
    personFields: async ({ calibration }) => personFields((await read(calibration)).calibration),
    async answerPerson({ calibration, values }) {
      const saved = await read(calibration);
      const { faults, ...answer } = await answerPerson(saved.calibration, values, { ...runtime(), progress() {} });
      return { ...answer, warnings: [...saved.warnings, ...faults.map(wordWarning)] };
    },
  };
}
