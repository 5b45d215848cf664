import type { ModelOf } from '../../analysis/model';
import type { Settings } from '../../analysis/schema';
import { countOf, formatName, formatPercent } from '../../format';
import { EARLY_EXITS } from '../../specs/tasks/risk';
import { quotedValues } from '../quoted';
import type { At, Fix, ProblemCatalogue } from '../words';

type Supplied = ModelOf<'supplied'>;
type Horizon = NonNullable<Settings['horizon']>;

const MOST_FIXES = 4;
const eventFixes = (values: string[]): Fix[] =>
  values.length > MOST_FIXES
    ? []
    : values.map((event) => ({ label: `The event is ${formatName(event, 30)}`, settings: { event } }));

export const RISK_PROBLEMS = {
  'no-event': ({ values, isNumber }: { values: string[]; isNumber: boolean }, { column }: At<'column'>) => ({
    message: `"${column}" holds ${countOf(values.length, 'different value')}, ${quotedValues(values)}, and nothing says which is the event.`,
    remedy: `Set "event" to that value, or to a list of them${isNumber ? ', or to a range such as { "min": 6.5 }' : ''}. Every other value is then a non-event.`,
    fixes: eventFixes(values),
  }),
  'unknown-event': ({ named, values }: { named: string[]; values: string[] }, { column }: At<'column'>) => ({
    message: `No row of "${column}" is ${quotedValues(named)}. It holds ${quotedValues(values)}.`,
    remedy: 'Give the value that marks the event, and spell it the same in every file.',
    fixes: eventFixes(values),
  }),
  'one-outcome': ({ isEvent, rows }: { isEvent: boolean; rows: number }, { column }: At<'column'>) => ({
    message: `By "${column}", ${isEvent ? 'every one' : 'none'} of the ${countOf(rows, 'usable row')} had the event, so there is nothing to tell apart.`,
    remedy: 'Check the outcome, the event, the horizon and the filter: both events and non-events are needed.',
  }),
  'one-outcome/train': ({ isEvent }: { isEvent: boolean }) => ({
    message: `${isEvent ? 'Every' : 'No'} train row had the event, so no model can learn who does.`,
    remedy: 'Give training a larger share, or split at random, which shares the events out.',
  }),
  'negative-time': ({ time }: { time: number }, { column, line }: At<'column' | 'line'>) => ({
    message: `"${column}" holds ${time} on line ${line}, and a time to an event can’t be negative.`,
    remedy: 'Correct the value, or list it among the missing values if it is a code for one.',
  }),
  'early-exits': ({
    horizon,
    early,
    rows,
    events,
  }: {
    horizon: Horizon;
    early: number;
    rows: number;
    events: number;
  }) => ({
    message: `${countOf(early, 'row has', 'rows have')} no event and a "${horizon.column}" under ${horizon.within}, so they left before the horizon. As non-events they make the event rate ${formatPercent(events / rows)}; left out as lost, ${formatPercent(events / (rows - early))}.`,
    remedy:
      'Set "earlyExit" to "non-event" if leaving early means no event, as with a discharge alive; or to "lost" if follow-up just ended.',
    fixes: (['non-event', 'lost'] as const).map((earlyExit) => ({
      label: EARLY_EXITS[earlyExit].label,
      settings: { horizon: { ...horizon, earlyExit } },
    })),
  }),
  'not-a-probability/risk': (
    { value, model, fitsPercent }: { value: number; model: Supplied; fitsPercent: boolean },
    { column, line }: At<'column' | 'line'>,
  ) => ({
    message: `"${column}" holds ${value} on line ${line}, and a probability lies between 0 and ${model.percentages ? '100 per cent' : 1}.`,
    remedy: `${fitsPercent ? 'If these are percentages, set "percentages" to true. ' : ''}If they are points or a grade, name the column as "score" instead.`,
    fixes: [
      ...(fitsPercent ? [{ label: 'They are percentages', settings: { model: { ...model, percentages: true } } }] : []),
      {
        label: 'It is a score, not a probability',
        settings: { model: { ...model, prediction: undefined, percentages: undefined, score: column } },
      },
    ],
  }),
  'runs-backwards': ({ auc, model }: { auc: number; model: Supplied }, { column }: At<'column'>) => ({
    message: `"${column}" runs the wrong way: rows with the event tend to have lower values (AUC ${auc.toFixed(2)}), as with a probability of survival.`,
    remedy:
      'Set "reversed" to true, or check which value is the event. To audit it as it stands, set "reversed" to false.',
    fixes: [
      { label: 'Lower means riskier', settings: { model: { ...model, reversed: true } } },
      { label: 'Audit it as it stands', settings: { model: { ...model, reversed: false } } },
    ],
  }),
  'unknown-reference': ({ reference, values }: { reference: string; values: string[] }, { column }: At<'column'>) => ({
    message: `"${column}" has no group "${reference}" to compare the others with. Its groups are ${quotedValues(values)}.`,
    remedy: 'Name one of those as its "reference", or remove that to compare with the largest.',
  }),
} satisfies ProblemCatalogue;
