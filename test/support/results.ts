import { clopperPearson } from '#electron/engine/stats/coverage-tests';
import { withDefaults } from '#shared/analysis/complete';
import type { Settings, TaskName } from '#shared/analysis/schema';
import type { Figures, GroupFigures, Verdict } from '#shared/results/figures';
import type { RunResult } from '#shared/results/plots';
import type { Summary } from '#shared/results/summary';
import { groupName } from '#shared/wording/cohort';
import { VERDICT_ORDER } from '#shared/wording/verdicts';

/** Made-up figures, for tests of what is said about them. */
export function figures(covered: number, testRows: number, verdict: Verdict, more: Partial<Figures> = {}): Figures {
  const measured = testRows > 0;
  return {
    testRows,
    unbounded: 0,
    covered,
    coverage: measured ? covered / testRows : null,
    ci: measured ? clopperPearson(covered, testRows) : null,
    pValue: measured ? 0.5 : null,
    verdict,
    calibrationRows: testRows,
    ...more,
  };
}

export function group(by: Record<string, string>, of: Figures, kind?: GroupFigures['kind']): GroupFigures {
  const pairs = Object.entries(by);
  return {
    ...of,
    ...groupName(pairs),
    kind: kind ?? (pairs.length > 1 ? 'cell' : 'level'),
    adjustedPValue: of.pValue,
    guaranteed: true,
  };
}

export function summaryWith(
  settings: Partial<Settings>,
  overall: Figures,
  groups: GroupFigures[] = [],
  more: Partial<Summary> = {},
): Summary {
  const levels = groups.filter(({ kind }) => kind === 'level');
  const columns = [...new Set(levels.flatMap(({ by }) => Object.keys(by)))];
  const rows = 2 * overall.testRows;
  return {
    version: 1,
    appVersion: '0.0.0',
    analysis: withDefaults({ task: 'regression', target: 'y', groups: columns, ...settings }),
    data: { file: 'data.csv', sha256: 'ab'.repeat(32), rows, notices: [] },
    rows: {
      read: rows,
      filtered: 0,
      excluded: 0,
      train: 0,
      calibration: overall.testRows,
      test: overall.testRows,
      new: 0,
    },
    flow: {
      filters: [],
      exclusions: [],
      missingColumns: ['x'],
      groups: [{ ...overall, pairs: [] }, ...levels].map(({ pairs, testRows }) => ({
        ...groupName(pairs),
        rows: 2 * testRows,
        excluded: [],
        missing: [0.1],
      })),
    },
    overall,
    groups,
    pooled: { overall, groups },
    adaptivity: { bySize: [], byPrediction: [] },
    hiddenGroups: [],
    drift: [],
    needs: { leastCalibrationRows: 9, calibrationRows: 100, testRows: 500, confidence: 0.9 },
    tried: { runs: 1, seeds: 1 },
    warnings: [],
    ...more,
  };
}

export function resultWith(summary: Summary, plots: RunResult['plots'] = {}): RunResult {
  return { summary, plots, seconds: 1 };
}

/** Names that a page, a tooltip, a terminal or a style sheet could take for something else. */
export const HOSTILE_NAMES = [
  '<img src=x onerror=alert(1)>',
  '</style></svg><script>alert(1)</script>',
  '" onload="alert(1)',
  '=1+1',
  '__proto__',
  '{a|b} {value} $&',
  'ward\u001b[2J\r\n\u202eevil',
  'מחלקה פנימית',
  '北京协和医院内分泌科'.repeat(4),
  'long '.repeat(60),
];

const TASK_FIGURES: Record<TaskName, Partial<Figures>> = {
  regression: {
    meanWidth: 1.6,
    medianWidth: 1.5,
    widthPercentiles: [1, 1.2, 1.5, 2, 3],
    noModelWidth: 3.4,
    decisions: {
      below: 0.6,
      across: 0.3,
      above: 0.1,
      coverageBelow: 0.95,
      coverageAbove: 0.6,
      rowsBelow: 80,
      rowsAbove: 20,
    },
  },
  classification: {
    meanSetSize: 1.3,
    setSizes: [2, 66, 32],
    noModelSetSize: 2,
    auc: 0.8,
    observedShares: [0.8, 0.2],
    predictedShares: [0.8, 0.2],
  },
  outliers: {
    falseAlarms: 10,
    falseAlarmRate: 0.1,
    knownOutliers: 20,
    caught: 4,
    recall: 0.2,
    recallCi: [0.06, 0.44],
    precision: 0.3,
  },
};

/** A result with something in every list and plot, and a level of `site` for each name. The first is small. */
export function fullResult(task: TaskName, names: string[]): RunResult {
  const of = (rows: number, verdict: Verdict) => figures(Math.floor(0.88 * rows), rows, verdict, TASK_FIGURES[task]);
  const levels = names.map((site, index) =>
    group({ site }, of(index === 0 ? 7 : 100 + index, VERDICT_ORDER[(3 + index) % 6])),
  );
  const overall = of(
    levels.reduce((sum, { testRows }) => sum + testRows, 0),
    'on-target',
  );
  const classes =
    task === 'classification' ? ['no', 'yes'].map((y) => group({ y }, of(50, 'inconclusive'), 'class')) : [];
  const slices = names.map((label, x) => ({
    ...of(50, 'on-target'),
    coverage: 0.88,
    ci: clopperPearson(44, 50),
    label: `bin of ${label}`,
    x,
  }));
  const [first] = levels;
  const summary = summaryWith(
    { task, ...(task === 'regression' && { decisionThreshold: 6.5 }), ...(task === 'outliers' && { outlierValue: 1 }) },
    overall,
    [...levels, ...classes],
    {
      classes: classes.map(({ by }) => by.y),
      adaptivity: { bySize: slices, byPrediction: slices },
      hiddenGroups: [
        {
          ...first,
          rule: `site = ${names[0]}`,
          conditions: [{ column: 'site', in: [names[0]] }],
          adjustedPValue: 0.01,
          groups: [],
        },
      ],
      drift: [
        {
          rows: 'new',
          tests: names.map((name) => ({
            name: `column ${name}`,
            of: 'column',
            effect: 0.2,
            pValue: 0,
            adjustedPValue: 0,
            drifted: true,
          })),
        },
      ],
      stability: {
        repeats: 20,
        groups: [[], ...levels.map(({ pairs }) => pairs)].map((pairs) => ({
          ...groupName(pairs),
          mean: 0.9,
          percentiles: [0.85, 0.88, 0.9, 0.92, 0.94],
        })),
      },
      newRows: {
        rows: 40 * names.length,
        unanswered: 0,
        unbounded: 0,
        noted: 1,
        flagged: task === 'outliers' ? 5 : undefined,
        groups: levels.map(({ pairs }) => ({ ...groupName(pairs), rows: 40, flagged: 1 })),
      },
      warnings: [{ code: 'small-group', message: `${first.label} has too few calibration rows.`, serious: true }],
    },
  );
  const ends = task === 'regression' ? { lower: 4, upper: 7, prediction: 5.5, observed: 5.6 } : {};
  return resultWith(summary, {
    band: {
      column: null,
      axis: 'number',
      rows: 1000,
      bins: slices.map((slice) => ({ ...slice, ...ends })),
      points: [{ row: 1, x: 1, y: 9, lower: 4, upper: 7, covered: false }],
    },
    difficulty: {
      rows: 1000,
      correlation: 0.4,
      points: [{ u: 1, residual: 2 }],
      bins: [1, 2].map((u) => ({ u, meanResidual: u, rows: 500 })),
    },
    scores:
      task === 'outliers'
        ? {
            edges: [0, 1, 2],
            series: [{ name: 'clean', counts: [90, 10] }],
            thresholds: levels.map(({ pairs }) => ({ ...groupName(pairs), value: 1 })),
          }
        : undefined,
  });
}
