import type { GroupFigures } from '#shared/results/figures';
import type { Warning } from '#shared/results/summary';
import { auditRows } from '#shared/wording/audit-rows';
import { FROM_CALIBRATION } from '#shared/wording/stored-warning';
import { ALL_ROWS } from './audit';
import {
  always,
  calibrationRows,
  type Disclosure,
  type Hides,
  hidesNewRowCount,
  newRows,
  rowsRead,
  testRows,
} from './disclosure';

/** These quote only settings, columns' names, and the counts that a target needs. */
const SAFE = new Set([
  'challenger-leakage',
  'cutoff-decides-nothing',
  'data-changed',
  'drift',
  'far-outside',
  'filter-on-target',
  'filter-period',
  'filter-unchecked',
  'fold-column',
  'ids-left-out',
  'join-skipped',
  'leakage',
  // It quotes the known outliers of everyone, which are always shown.
  'low-recall',
  'never-empty',
  'no-cutoff-passed',
  'no-test-rows',
  'ordered-split',
  'repeated-id',
  'runs-backwards',
  'same-data',
  'several-non-events',
  'skewed-target',
  'supplied-model',
  'unequal-folds',
  'unknown-class',
  'unseen-levels',
]);

/** These quote a count or a figure, or single out a group: when that must be hidden, and what is said in its place. */
const GUARDED = new Map<string, [Hides, string | ((warning: Warning) => string)]>(
  Object.entries({
    'small-group': [
      always,
      ({ serious }: Warning) =>
        `Some groups or classes have fewer calibration rows than this target needs, so ${serious ? 'they have no finite threshold, and nothing is ruled out for them' : 'they take the pooled threshold, and have no guarantee of their own'}.`,
    ],
    'level-left-out': [
      always,
      'Some groups have too few calibration rows for a say in the one threshold, and so no guarantee. Add rows, or merge groups for a guarantee that they share.',
    ],
    'too-few-calibration-rows': [
      calibrationRows,
      'The calibration rows are too few to set a threshold for this target. Add rows, give calibration a larger share, or raise α.',
    ],
    miscalibrated: [
      ({ figures }) =>
        figures.withheld.length > 0 || figures.hides(ALL_ROWS, 'testRows') || figures.hides(ALL_ROWS, 'classRows'),
      'The model’s own probabilities are untrue, for everyone or in some groups. Chance does not explain this, so don’t read them as the chance of the outcome. No guarantee rests on their being true.',
    ],
    'no-events-in-group': [
      always,
      'Some groups have no event among the test rows, so nothing shows how many would be missed there. Add rows, or merge small groups.',
    ],
    'lost-to-follow-up': [
      rowsRead,
      'Some rows were lost to follow-up before the horizon, and are left out. Early events stay in, so the event rate and the PPV are overstated.',
    ],
    'unmatched-rows': [
      always,
      'Some rows have no partner in a joined file, and so no value in its columns. The results may not hold for rows like them.',
    ],
    'rare-class': [
      always,
      'Some classes have too few calibration rows for this target. So rare a class is hard to learn, may be missed far more often than the target allows, and can be guaranteed only by putting it in every set.',
    ],
    'unseen-classes': [
      always,
      'Some rows like these belong to a class that no train or calibration row has. No set can hold such a class, so coverage can fall short. Merge the rare classes into one.',
    ],
    'outside-bounds': [
      always,
      'The bounds rule out the outcome of some rows. No interval can cover those, so the guarantee does not hold: widen the bounds or correct the data.',
    ],
    'excluded-rows': [
      rowsRead,
      'Some rows were excluded, as a value that the analysis needs is unknown. The results may not hold for such rows.',
    ],
    'outside-cohort': [
      newRows,
      'Some new rows do not meet the filter that defined the cohort. Such rows are answered with a note, have no guarantee, and are not audited.',
    ],
    'unanswered-rows': [newRows, 'Some new rows lack a supplied value, and got no answer.'],
    'unbounded-rows': [
      (disclosure) => hidesNewRowCount(disclosure.whole.newRows?.unbounded ?? 0, disclosure),
      'Some new rows have no finite threshold, for want of calibration rows in the same group.',
    ],
    'fdr-too-few-rows': [
      ({ figures, counts }) => figures.withheld.length > 0 || counts.read,
      'No row was flagged, which may be for want of calibration rows: with this many, a few outliers among many rows can’t be flagged.',
    ],
    'auc-below-half': [
      ({ figures }) => figures.hides(ALL_ROWS, 'testRows') || figures.hides(ALL_ROWS, 'classRows'),
      'The model ranks rows worse than chance would. Check that each probability column belongs to the class it is named for.',
    ],
    biased: [
      ({ whole, figures }) =>
        auditRows(whole).some(
          (row) => row.biased && (figures.hides(row, 'testRows') || figures.hides(row, 'unbounded')),
        ),
      'The predictions were shown to be too high or too low for some rows. Intervals can cover the outcomes all the same, but they correct no prediction.',
    ],
    'vague-intervals': [always, 'Some groups have intervals that span most of the outcome’s range, and so say little.'],
    'no-better-than-no-model': [testRows, 'The model does no better than none.'],
    'wasteful-u': [testRows, 'This u makes the answers larger. Keep it only if it evens out coverage.'],
    ties: [testRows, 'Many calibration scores tie with the threshold, and ties fall on the cautious side.'],
    'empty-sets': [testRows, 'Some sets are empty, and count as misses: no class was likely enough.'],
  } satisfies Record<string, [Hides, unknown]>),
);

/** A warning keeps its code and weight. Its words pass only if they are declared above. */
function shownWarning({ code, message, serious, fixes }: Warning, disclosure: Disclosure): Warning {
  if (SAFE.has(code)) return { code, message, serious, fixes };
  const isStored = message.startsWith(FROM_CALIBRATION);
  const start = isStored ? FROM_CALIBRATION : '';
  const guarded = GUARDED.get(code);
  if (!guarded) {
    const words = `The text of the warning "${code}" is withheld, as it may describe a small group. The app shows it.`;
    return { code, message: start + words, serious };
  }
  const [hides, plain] = guarded;
  // A stored warning is about other rows, whose small groups are not known here.
  if (!isStored && !hides(disclosure)) return { code, message, serious, fixes };
  return {
    code,
    message: start + (typeof plain === 'string' ? plain : plain({ code, message, serious })),
    serious,
    // An offer to merge levels names the small ones.
    fixes: fixes?.filter(({ settings }) => !settings.groups),
  };
}

/** Whether the code alone tells of a withheld group: here, that none of its rows had the event. */
function isOnlyOfWithheld({ code }: Warning, { whole, figures }: Disclosure): boolean {
  const hasNoEvent = ({ kind, risk }: GroupFigures): boolean => kind === 'level' && risk?.events === 0;
  return code === 'no-events-in-group' && whole.groups.filter(hasNoEvent).every(figures.isWithheld);
}

export function shownWarnings(warnings: Warning[], disclosure: Disclosure): Warning[] {
  return warnings.filter((each) => !isOnlyOfWithheld(each, disclosure)).map((each) => shownWarning(each, disclosure));
}
