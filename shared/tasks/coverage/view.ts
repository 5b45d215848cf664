import type { Difficulty } from '../../analysis/difficulty';
import type { Analysis } from '../../analysis/schema';
import type { Chart } from '../../charts/chart';
import { difficultyChart } from '../../charts/difficulty';
import { coverageByPredictionChart, coverageBySizeChart } from '../../charts/slices';
import type { ChartTheme } from '../../charts/theme';
import { formatChange, formatNumber } from '../../format';
import type { RunResult } from '../../results/plots';
import type { Summary } from '../../results/summary';
import type { AuditColumn } from '../../wording/audit-columns';
import { CHOICES } from '../../wording/choices';
import { hasAudit, sizeOf, termsFor } from '../../wording/terms';
import type { Fix } from '../../wording/words';
import { remediesOf } from '../remedies';
import type { ResultPart, TaskView } from '../view';
import { coverageFinding } from './finding';

/** The model that a run ended up with is kept, so that an automatic choice is not raced again for each u. */
function difficultyTrials({ model, method, transform, u }: Analysis): Fix[] {
  const takesU = method.kind !== 'cqr' && method.kind !== 'as-given';
  const kept = { model, transform, method: takesU ? method : { kind: 'split' as const } };
  return (Object.keys(CHOICES.u) as Difficulty['kind'][])
    .filter((kind) => kind !== 'auto' && kind !== 'column')
    .filter((kind) => !takesU || kind !== u.kind)
    .map((kind) => ({ label: CHOICES.u[kind].label, settings: { ...kept, u: { kind } } }));
}

function gainFromU({ analysis, overall, sizeWithoutU }: Summary): string | undefined {
  const size = sizeOf(overall);
  if (typeof sizeWithoutU !== 'number' || size === null) return undefined;
  return `With the difficulty u, the mean ${termsFor(analysis).size} is ${formatNumber(size)}; without it, ${formatNumber(sizeWithoutU)}. So u changes it by ${formatChange(sizeWithoutU, size)}.`;
}

export function usefulnessPart(summary: Summary, columns: AuditColumn[], note: string): ResultPart {
  const byGroup = hasAudit(summary) ? { tab: 'Usefulness', columns } : undefined;
  return { title: 'How useful the model is', text: gainFromU(summary), byGroup, note };
}

/** Whether the answers adapt to how hard each row is. */
export function adaptivityCharts({ summary, plots }: RunResult, theme: ChartTheme): (Chart | undefined)[] {
  return [
    coverageBySizeChart(summary, theme),
    coverageByPredictionChart(summary, theme),
    plots.difficulty && difficultyChart(plots.difficulty, theme),
  ];
}

/** What intervals and sets show alike. */
export const coverageView = {
  ...coverageFinding,
  remedies: remediesOf,
  notableRows: { kind: 'missed', query: { filters: [{ column: 'cp_covered', max: 0 }] }, areAnswers: false },
  titleNamesTarget: true,
  hasDifficulty: true,
  trials: { label: 'Try every difficulty (u)', of: difficultyTrials },
} satisfies Partial<TaskView>;
