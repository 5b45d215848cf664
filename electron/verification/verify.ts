import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { countOf } from '#shared/format';
import type { Session, SessionOutput } from '#shared/session';
import { readAnalysisFile } from '../io/analysis-file';
import { decodeText } from '../io/decode-text';
import { onFile } from '../io/file-problem';
import { type Case, CASES, type Check } from './cases';

export type VerifiedSession = Pick<Session<string> & SessionOutput, 'run' | 'apply' | 'exportResults'>;

export interface CheckResult extends Check {
  /** As written in the result file. */
  found: string[];
  passed: boolean;
}

export interface CaseResult extends Case {
  checks: CheckResult[];
  /** Why the case did not run to its end. */
  failure?: string;
}

export interface Verification {
  date: Date;
  casesFolder: string;
  cases: CaseResult[];
  passed: boolean;
}

export function matches({ expected, tolerance = 0 }: Check, found: string[]): boolean {
  const agrees = (value: number | string, text: string): boolean =>
    typeof value === 'string' ? text === value : text !== '' && Math.abs(Number(text) - value) <= tolerance;
  return found.length === expected.length && expected.every((value, index) => agrees(value, found[index]));
}

async function readCheck(check: Check, folder: string): Promise<CheckResult> {
  const { file, column, where } = check;
  const text = decodeText(await readFile(join(folder, file)));
  const { data } = Papa.parse<Partial<Record<string, string>>>(text, { header: true, skipEmptyLines: true });
  const found = data.filter((line) => !where || line[where[0]] === where[1]).map((line) => line[column] ?? '');
  return { ...check, found, passed: matches(check, found) };
}

/** The same calls as `equicover run` and `equicover apply` make. */
async function writeResults(session: VerifiedSession, each: Case, casesFolder: string, folder: string): Promise<void> {
  const calibration = join(folder, 'saved.equicover');
  const request = { folder, formats: ['csv' as const], csvStyle: 'comma' as const, report: {} };
  await session.run(await readAnalysisFile(join(casesFolder, `${each.name}.json`)));
  await session.exportResults({ ...request, of: 'run', calibration: each.applyTo && calibration });
  if (!each.applyTo) return;
  await session.apply({ calibration, data: join(casesFolder, each.applyTo) });
  await session.exportResults({ ...request, of: 'applied' });
}

async function runCase(session: VerifiedSession, each: Case, casesFolder: string): Promise<CaseResult> {
  const folder = await onFile(tmpdir(), 'written', () => mkdtemp(join(tmpdir(), 'equicover-')));
  try {
    await writeResults(session, each, casesFolder, folder);
    return { ...each, checks: await Promise.all(each.checks.map((check) => readCheck(check, folder))) };
  } catch (thrown) {
    // Whatever stops a case, even a bug, belongs on the page.
    const checks = each.checks.map((check) => ({ ...check, found: [], passed: false }));
    return { ...each, checks, failure: thrown instanceof Error ? thrown.message : String(thrown) };
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

export const casePassed = ({ checks }: CaseResult): boolean => checks.every(({ passed }) => passed);

/** Takes each case from its files to exported results, and compares what was written with what is expected. */
export async function verify(session: VerifiedSession, casesFolder: string): Promise<Verification> {
  const date = new Date();
  const cases: CaseResult[] = [];
  for (const each of CASES) cases.push(await runCase(session, each, casesFolder));
  return { date, casesFolder, cases, passed: cases.every(casePassed) };
}

export function headlineOf({ cases, passed }: Verification): string {
  const checks = cases.flatMap((each) => each.checks);
  const failed = checks.filter((check) => !check.passed).length;
  return passed
    ? `Passed: all ${countOf(checks.length, 'check')} of ${countOf(cases.length, 'case')} gave the expected values.`
    : `Failed: ${failed} of ${countOf(checks.length, 'check')} did not give the expected values.`;
}

export const ON_FAILURE = 'Do not rely on this installation’s results. Install Equicover again, and verify it again.';
