import { clopperPearson } from '#electron/engine/audit/statistics';
import { withDefaults } from '#shared/analysis/complete';
import type { Settings } from '#shared/analysis/schema';
import type { Figures, GroupFigures, Verdict } from '#shared/results/figures';
import type { RunResult } from '#shared/results/plots';
import type { Summary } from '#shared/results/summary';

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
  const label = pairs.map(([column, level]) => `${column}=${level}`).join('; ');
  return {
    ...of,
    by,
    label,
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
      groups: [{ ...overall, label: 'Everyone' }, ...levels].map(({ label, testRows }) => ({
        label,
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
