// What later rows have shown of a calibration, said wherever its guarantee is.
import type { GroupName, GroupPair } from '../results/group-key';
import type { Summary } from '../results/summary';
import { type AuditRow, auditRows, weakestFirst } from './audit-rows';
import { guaranteeOf } from './guarantee';
import { goesByAlarm, isMonitored, monitoringHeadline, seriesInOrder } from './monitoring';
import { capitalised, groupInProse, termsFor } from './terms';
import { fallsShort } from './verdicts';

/** Whether a promise that was made, first or second, has more misses than chance can explain. */
function breaksPromise({ guaranteed, verdict, ruleIn }: AuditRow): boolean {
  return (
    (guaranteed && verdict === 'under-covered') ||
    ((ruleIn?.guaranteed ?? guaranteed) && ruleIn?.verdict === 'under-covered')
  );
}

function guaranteeDoubt(summary: Summary): string | undefined {
  if (summary.monitored?.alarms) return 'After the alarm, it can’t be counted on.';
  return summary.applied && !goesByAlarm(summary) && auditRows(summary).some(breaksPromise)
    ? 'The new rows do not bear it out, so it can’t be counted on.'
    : undefined;
}

/** The guarantee, with whatever these results have shown against it. */
export function guaranteeAsFound(summary: Summary): string {
  const { holds, statement } = guaranteeOf(summary.analysis, summary.warnings);
  const doubt = holds && guaranteeDoubt(summary);
  return doubt ? `${statement} ${doubt}` : statement;
}

/** An alarm, as the first of a report's warnings. */
export function alarmWarning(summary: Summary): string | undefined {
  if (!isMonitored(summary) || summary.monitored.alarms === 0) return undefined;
  return `${capitalised(monitoringHeadline(summary).headline)}. The guarantee can’t be counted on, and figures for all ${summary.analysis.monitor!.period}s together can understate the change.`;
}

function troubleFor(own: GroupPair[], summary: Summary): string | undefined {
  const isOwn = ({ pairs }: GroupName): boolean =>
    pairs.length > 0 && pairs.every(([column, level]) => own.some((pair) => pair[0] === column && pair[1] === level));
  const theirs = (group: GroupName): string => `this person’s group, ${groupInProse(group, summary)}`;
  const alarmed = isMonitored(summary) ? seriesInOrder(summary).filter(({ alarm }) => alarm) : [];
  const ownAlarm = alarmed.find(isOwn);
  if (ownAlarm) return `Monitoring raised an alarm in ${ownAlarm.alarm} for ${theirs(ownAlarm)}`;

  const { theRate, fails, goal } = termsFor(summary.analysis);
  const failing = (row: AuditRow): string =>
    `In the new rows, ${fallsShort(row.verdict) ? `${theRate} ${fails} the ${goal}` : 'the second promise falls short'}`;
  const short = auditRows(summary)
    .filter((row) => [row, row.ruleIn ?? row].some(({ verdict }) => fallsShort(verdict)))
    .sort(weakestFirst);
  const ownShort = short.find(isOwn);
  if (ownShort) return `${failing(ownShort)} for ${theirs(ownShort)}`;
  if (alarmed.length > 0)
    return `Monitoring raised an alarm for this calibration${own.length > 0 ? ', though not for a group of this person’s' : ''}`;
  const other = goesByAlarm(summary)
    ? undefined
    : (short.find(({ kind }) => kind === 'overall') ?? short.find(breaksPromise));
  return other && `${failing(other)} ${other.kind === 'overall' ? 'overall' : `for ${groupInProse(other, summary)}`}`;
}

/** For one person with these levels. It gives no figure, since it is copied out with no group withheld. */
export function followUpCaution(own: GroupPair[], summary: Summary): string | undefined {
  const trouble = troubleFor(own, summary);
  const { holds } = guaranteeOf(summary.analysis, summary.warnings);
  return trouble && `${trouble}${holds ? ', so don’t count on the guarantee' : ''}. See the finding.`;
}
