import type { Analysis } from '../analysis/schema';
import { setupOf } from './catalogue';
import type { Choice } from './spec';

/** The warnings of a run that take its guarantee away, and how each does. */
const VOIDING_WARNINGS = new Map([
  ['outside-bounds', 'some outcomes lie outside the bounds, where no interval reaches'],
  ['unseen-classes', 'many rows belong to classes that were never seen, and no set can hold those'],
  ['unequal-folds', 'CV+ needs folds that are equal within each balanced group and class, and these are not'],
]);

/** What leaves the analysis with no guarantee, as a code and a clause: a setting, or else a warning of its run. */
export function lostGuarantee(
  analysis: Analysis,
  warningCodes: readonly string[] = [],
): { code: string; reason: string } | undefined {
  const setup = setupOf(analysis);
  const { method, split, task, model, u, balance } = setup;
  const bySetting = [method, split, task, model, u, balance].map((spec) => spec.voids?.(setup)).find(Boolean);
  const code = warningCodes.find((each) => VOIDING_WARNINGS.has(each));
  return bySetting ?? (code === undefined ? undefined : { code, reason: VOIDING_WARNINGS.get(code)! });
}

/** The code of whatever leaves the analysis with no guarantee; undefined if it has one. */
export function whyNoGuarantee(analysis: Analysis, warningCodes: readonly string[] = []): string | undefined {
  return lostGuarantee(analysis, warningCodes)?.code;
}

/** Whether there is a guarantee of a kind that a group can have. Which groups have it depends on the balance. */
export function promisesGroups(analysis: Analysis): boolean {
  const setup = setupOf(analysis);
  return whyNoGuarantee(analysis) === undefined && !setup.task.batchPromise?.(setup);
}

/** What a choice in force means for the guarantee of these settings. Once there is none, only the cause speaks. */
export function guaranteeNote(choice: Choice, analysis: Analysis): string | undefined {
  const setup = setupOf(analysis);
  if (whyNoGuarantee(analysis) !== undefined) {
    const cause = Object.values(setup)
      .find((spec) => spec === choice)
      ?.voids?.(setup);
    return cause && `None: ${cause.reason}.`;
  }
  // A method's own words are about coverage, which only intervals and sets have.
  if (choice === setup.method && !setup.task.difficulty) return setup.task.guarantee;
  const isAboutGroups = choice === setup.balance && setup.balance.byGroup;
  return isAboutGroups && !promisesGroups(analysis) ? 'None for any group, with these settings.' : choice.guarantee;
}
