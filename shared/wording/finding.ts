import type { Summary } from '../results/summary';
import { viewOf } from '../tasks/views';
import { challengerFindings } from './comparisons';
import type { Headline } from './headline';
import type { KeyFigure } from './key-figures';
import { capitalised, hasAudit } from './terms';

export interface Finding extends Headline {
  /** What comes before the headline: the model itself, and its challengers. */
  models: Headline[];
  caveat?: string;
  /** Supporting sentences, the weightiest first. */
  details: string[];
}

/** What keeps a result that meets its goal from being a plain pass. */
function reservationOf(summary: Summary): string | undefined {
  if (summary.warnings.some(({ serious }) => serious)) return 'a serious warning applies';
  if (summary.newRows?.farOutside) return 'some new rows hold values far outside anything seen before';
  const hidden = summary.hiddenGroups.length > 0 ? 'a search suggests a weak group that nobody named' : undefined;
  return viewOf(summary).reservation(summary) ?? hidden;
}

/** What a run found, as the screen, the report and the command all say it. */
export function findingOf(summary: Summary): Finding {
  const view = viewOf(summary);
  const { tone, headline } = view.headline(summary);
  const reservation = tone === 'pass' && reservationOf(summary);
  return {
    tone: reservation ? 'caution' : tone,
    headline: `${capitalised(headline)}${reservation ? `, but ${reservation}` : ''}.`,
    models: [view.modelFinding?.(summary) ?? [], challengerFindings(summary)].flat(),
    caveat: hasAudit(summary) ? view.caveat?.(summary) : undefined,
    details: view.details.flatMap((sentence) => sentence(summary) ?? []),
  };
}

/** Up to four figures to stand beside the finding. */
export function keyFigures(summary: Summary): KeyFigure[] {
  return viewOf(summary)
    .keyFigures(summary)
    .filter((figure) => !!figure);
}
