import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { refuse } from '#shared/problem';
import { bytesOf } from '../../engine/stats/typed-data';
import {
  CALIBRATION_VERSION,
  decodeCalibration,
  encodeCalibration,
  refuseDamaged,
  type SavedCalibration,
} from './content';
import { readWholeFile } from '../read-file';

/** About the longest string that JavaScript can hold. */
const MOST_BYTES = 500_000_000;

/** The file is JSON. Its first line is fixed, so that a file is recognised, and a newer one refused, before it is parsed. */
const FIRST_LINE =
  /^\uFEFF?\{"format":"equicover-calibration","version":(\d+),(?:"sha256":"([0-9a-f]{64})","content":\r?\n)?/;

function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

export function calibrationText(saved: SavedCalibration): string {
  if (1.5 * bytesOf(saved) > MOST_BYTES) {
    refuse({
      code: 'calibration-too-large',
      key: 'method',
      message: `This calibration would take more than ${MOST_BYTES / 1e6} MB, the most that can be saved.`,
      remedy: 'Use CV+ or a surrogate in place of Jackknife+, fewer trees, or fewer calibration rows.',
    });
  }
  const content = encodeCalibration(saved);
  const first = `{"format":"equicover-calibration","version":${CALIBRATION_VERSION},"sha256":"${sha256(content)}","content":`;
  return `${first}\n${content}\n}\n`;
}

export function parseCalibration(text: string, file: string): SavedCalibration {
  const [first, version, checksum] = FIRST_LINE.exec(text) ?? [];
  if (first === undefined) {
    refuse({
      code: 'not-a-calibration',
      file,
      message: `${file} is not a saved calibration.`,
      remedy: 'Choose a file saved from the Apply step, or with --save-model.',
    });
  }
  if (Number(version) > CALIBRATION_VERSION) {
    refuse({
      code: 'newer-version',
      file,
      message: `${file} was saved by a newer Equicover: its format is version ${version}, and this one reads up to ${CALIBRATION_VERSION}.`,
      remedy: 'Update Equicover. The file has not been changed.',
    });
  }
  const content = text.slice(first.length).trimEnd().slice(0, -1).trimEnd();
  if (sha256(content) !== checksum) refuseDamaged(file, 'it was cut short or edited after it was saved');
  return decodeCalibration(content, Number(version), file);
}

function parseBytes(bytes: Uint8Array, path: string): SavedCalibration {
  // Buffer's decoder, since the bytes may be in shared memory.
  return parseCalibration(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString(), basename(path));
}

export async function readCalibrationFile(path: string): Promise<SavedCalibration> {
  return parseBytes(await readWholeFile(path, MOST_BYTES), path);
}

/** The same, with the name and hash by which a report tells the file from any other. */
export async function readIdentifiedCalibration(
  path: string,
): Promise<{ saved: SavedCalibration; file: string; sha256: string }> {
  const bytes = await readWholeFile(path, MOST_BYTES);
  return { saved: parseBytes(bytes, path), file: basename(path), sha256: sha256(bytes) };
}
