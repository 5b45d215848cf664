import type { Summary } from '../results/summary';
import { viewOf } from '../tasks/views';
import { challengerFindings } from './challenger-finding';
import { driftText, farOutside, noGuarantee, withheldGroups } from './details';
import type { Headline } from './headline';
import type { KeyFigure } from './key-figures';
import {
  goesByAlarm,
  isMonitored,
  type MonitoredSummary,
  monitoringDetails,
  monitoringHeadline,
  monitoringTiles,
  oneLookText,
} from './monitoring';
import { capitalised, hasAudit } from './terms';
import { type Tone, TONE_SHAPES, VERDICTS } from './verdicts';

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

/** Under an alarm that stays valid, the audit of all periods together is only an aside, and for a saved calibration not even that. */
function monitoredFinding(summary: MonitoredSummary, audit: Finding): Finding {
  const own = monitoringDetails(summary);
  if (!goesByAlarm(summary)) return { ...audit, details: [...own, ...audit.details] };
  const { tone, headline } = monitoringHeadline(summary);
  const others = summary.applied
    ? [noGuarantee, farOutside, withheldGroups, ...(tone === 'fail' ? [] : [driftText])].flatMap(
        (sentence) => sentence(summary) ?? [],
      )
    : [oneLookText(summary, viewOf(summary).headline(summary)), ...audit.details];
  const isDoubtful = tone !== 'fail' && summary.warnings.some(({ serious }) => serious);
  return {
    tone: isDoubtful ? 'caution' : tone,
    headline: `${capitalised(headline)}${isDoubtful ? ', but a serious warning applies' : ''}.`,
    details: [...own, ...others],
    models: summary.applied ? [] : audit.models,
  };
}

/** What a run found, as the screen, the report and the command all say it. */
export function findingOf(summary: Summary): Finding {
  const audit = auditFinding(summary);
  return isMonitored(summary) ? monitoredFinding(summary, audit) : audit;
}

function auditFinding(summary: Summary): Finding {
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

/** The mark beside a finding. The cross is a verdict's too, so a shortfall that may be chance has its own verdict's mark. */
export function findingShape(summary: Summary, tone: Tone): string {
  const verdicts = [summary.overall, ...summary.groups].flatMap(({ verdict, ruleIn }) => [verdict, ruleIn?.verdict]);
  const mayBeChance = verdicts.includes('below-target') && !verdicts.includes('under-covered') && !goesByAlarm(summary);
  return tone === 'fail' && mayBeChance ? VERDICTS['below-target'].shape : TONE_SHAPES[tone];
}

/** Up to four figures to stand beside the finding. */
export function keyFigures(summary: Summary): KeyFigure[] {
  const tiles =
    isMonitored(summary) && goesByAlarm(summary) ? monitoringTiles(summary) : viewOf(summary).keyFigures(summary);
  return tiles.filter((figure) => !!figure);
}
