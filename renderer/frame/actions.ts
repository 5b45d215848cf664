import type { Fix } from '#shared/problem';
import { useDraft } from '../stores/draft';
import { hashesOf } from '../stores/fingerprint';
import { useNavigation } from '../stores/navigation';
import { useProblems } from '../stores/problems';
import { useRun } from '../stores/run';
import { SETUP_STEPS, stepOfKey } from './steps';

/** Runs, then shows the result, or else the control that mends what stopped it. */
export async function runAndShow(): Promise<void> {
  const navigation = useNavigation();
  const problems = useProblems();
  const from = navigation.step;
  const ran = await useRun().run();
  // Someone who has moved on during a long run is left where they are.
  if (navigation.step !== from) return;
  const [problem] = problems.all;
  if (ran && SETUP_STEPS.includes(from)) navigation.go('coverage');
  else if (problem?.key && !problems.fieldOf(problem)) navigation.go(stepOfKey(problem.key));
  else if (!ran && from === 'start' && useDraft().current) navigation.go('method');
}

/** Beside results a fix is run at once, so that its effect shows. */
export function applyFix(fix: Fix): void {
  if (fix.join === undefined) useDraft().change(fix.settings);
  else useDraft().changeReading(fix.settings.import, fix.join);
  if (!SETUP_STEPS.includes(useNavigation().step)) void runAndShow();
}

export function saveAnalysis(saveAs: boolean): Promise<void> {
  const { last, ranOn } = useRun();
  const hashes = last && hashesOf(last.job, last.result.summary.data);
  return useDraft().save(saveAs, ranOn, ({ handle }) => hashes?.get(handle));
}
