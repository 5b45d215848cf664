import type { ModelOf } from '../../analysis/model';
import { formatGroup, formatList, formatName, formatPercent } from '../../format';
import type { GroupPair } from '../../results/group-key';
import type { Miscalibration } from '../../results/risk';
import { groupLabel } from '../cohort';
import { quotedValues } from '../quoted';
import type { WarningCatalogue } from '../words';

const HOW: Record<Miscalibration, string> = {
  'too-low': 'too low',
  'too-high': 'too high',
  'too-extreme': 'too extreme, the high ones too high or the low ones too low,',
  'too-flat': 'too alike, the high ones too low or the low ones too high,',
};

interface Untrue {
  pairs: GroupPair[];
  how: Miscalibration;
  class?: string;
}

const named = (pairs: GroupPair[]): string =>
  pairs.length === 0 ? 'everyone together' : `"${formatGroup(groupLabel(pairs), 80)}"`;

/** One clause for each class and way of being wrong; the first two are enough to show the trouble. */
function untrueClauses(found: Untrue[], risks: string): string {
  const kindOf = (each: Untrue): string => `${each.how} ${each.class}`;
  const kinds = [...new Set(found.map(kindOf))].map((kind) => found.filter((each) => kindOf(each) === kind));
  const clauses = kinds.slice(0, 2).map((same) => {
    const [{ how, class: name }] = same;
    const subject = name === undefined ? risks : `The probabilities of "${formatName(name, 40)}"`;
    return `${subject} are ${HOW[how]} for ${formatList(
      same.map(({ pairs }) => named(pairs)),
      3,
    )}.`;
  });
  return clauses.join(' ') + (kinds.length > 2 ? ' Others are untrue too.' : '');
}

export const RISK_WARNINGS = {
  miscalibrated: ({
    found,
    mayRecalibrate,
    isMended,
    isRecalibrated,
  }: {
    found: Untrue[];
    mayRecalibrate?: boolean;
    isMended?: boolean;
    /** `found` is about `cp_risk`, and not the model's own risks. */
    isRecalibrated?: boolean;
  }) => ({
    serious: !isMended,
    message: `${untrueClauses(found, isRecalibrated ? 'Even the recalibrated risks' : 'The risks')} Chance does not explain this, so don’t read them as the chance of the outcome${isMended ? ': cp_risk holds the recalibrated ones' : ''}. No guarantee rests on their being true.`,
    fixes: mayRecalibrate
      ? [{ label: 'Recalibrate the risks', settings: { recalibrate: 'logistic' as const } }]
      : undefined,
  }),
  'runs-backwards': ({ column, model }: { column: string; model: ModelOf<'supplied'> }) => ({
    serious: true,
    message: `Read this way round, "${formatName(column)}" ranks rows worse than chance would. Check its direction, and which value is the event.`,
    fixes: [{ label: 'Read it the other way round', settings: { model: { ...model, reversed: !model.reversed } } }],
  }),
  'lost-to-follow-up': ({ share }: { share: number }) => ({
    serious: true,
    message: `${formatPercent(share)} of the rows were lost to follow-up before the horizon, and are left out. Early events stay in, so the event rate and the PPV are overstated. The Kaplan–Meier risk counts every row for as long as it was seen.`,
  }),
  'several-non-events': ({ column, values }: { column: string; values: string[] }) => ({
    message: `In "${formatName(column)}", ${quotedValues(values)} all count as non-events. If one of them means that the outcome is unknown, filter it out or list it among the missing values.`,
  }),
  'no-events-in-group': ({ levels }: { levels: { pairs: GroupPair[] }[] }) => ({
    serious: true,
    message: `${formatList(
      levels.map(({ pairs }) => named(pairs)),
      4,
    )} ${levels.length === 1 ? 'has' : 'have'} no event among the test rows, so nothing shows how many would be missed there. Add rows, or merge small groups.`,
  }),
  'cutoff-decides-nothing': ({ flagsNobody }: { flagsNobody: boolean }) => ({
    message: flagsNobody
      ? 'The cut-off flags nobody. That raises no false alert, and catches no event.'
      : 'The cut-off flags nearly everyone. That misses few events, and tells nobody apart.',
  }),
  'no-cutoff-passed': ({ promise, everywhere }: { promise: 'npv' | 'ppv'; everywhere: boolean }) => ({
    serious: true,
    message: `No cut-off could be shown to keep this ${promise.toUpperCase()}${everywhere ? '' : ' in some groups'}, so ${promise === 'npv' ? 'everyone' : 'nobody'} ${everywhere ? '' : 'there '}is flagged. Ask for less, or add calibration rows.`,
  }),
} satisfies WarningCatalogue;
