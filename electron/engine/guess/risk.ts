import type { Settings } from '#shared/analysis/schema';
import { likelyEvent, likelyOutput } from '#shared/specs/tasks/risk-choices';
import type { ColumnInfo } from '#shared/table-info';
import { phraseOf } from '../data/name-words';

const DEATH = /\b(death|died|dead|deceased|mortality)\b/;
const SURVIVAL = /\bsurv|\balive\b/;
const RISK = /\b(risk|prob|probability)( (in )?(pct|percent|percentage))?$|^(pct|percent) (risk|prob|probability)\b/;
const YES = /^(1|true|t|yes|y)$/;

/** A column that may hold a model's output, and the class that its name says it is the probability of. */
export interface Scored {
  output: 'prediction' | 'score';
  column: ColumnInfo;
  label?: string;
  percentages?: true;
}

/** A column that is named as a risk, such as `risk_pct` or `sepsis_risk`, and whose values could be in per cent. */
export function mayBePercentRisk(column: ColumnInfo): boolean {
  const { type, max = 0 } = column;
  return type === 'number' && max > 1 && RISK.test(phraseOf(column)) && likelyOutput(column).output === 'prediction';
}

/** Whether the event is a death: by its own name, or as the yes of a column so named. */
function isDeath(target: ColumnInfo, event: string): boolean {
  const said = phraseOf({ name: event });
  return DEATH.test(said) || (YES.test(said) && DEATH.test(phraseOf(target)));
}

/**
 * A two-valued outcome beside a model's output, to be audited as given. `fractions` are the columns between 0 and 1.
 * It is read reversed only where the names leave no doubt; in any other case the run finds out, and asks.
 */
export function guessRisk(
  target: ColumnInfo,
  named: Scored | undefined,
  fractions: ColumnInfo[],
): Pick<Settings, 'task' | 'event' | 'model' | 'method'> | undefined {
  const event = likelyEvent(target)!;
  const isOfSurvival = (column: ColumnInfo): boolean => isDeath(target, event) && SURVIVAL.test(phraseOf(column));
  const survival = fractions.find(isOfSurvival);
  const scored: Scored | undefined = named ?? (survival && { output: 'prediction', column: survival });
  if (!scored) return undefined;
  const { output, column, label, percentages } = scored;
  const reversed = label === undefined ? isOfSurvival(column) : label !== event;
  return {
    task: 'risk',
    event,
    model: {
      kind: 'supplied',
      [output]: column.name,
      ...(percentages && { percentages }),
      ...(reversed && { reversed }),
    },
    method: { kind: 'as-given' },
  };
}
