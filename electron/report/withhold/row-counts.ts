import type { GroupName } from '#shared/results/figures';
import type { Count } from '#shared/results/rests-on';
import type { Flow, Summary } from '#shared/results/summary';
import { EVERYONE } from '#shared/wording/audit-rows';
import { hasAudit } from '#shared/wording/terms';
import { isFew, linesToHide } from '../cells-to-hide';
import type { HiddenFigures } from './audit';

/** What `minCell` hides of the counts outside the audit. Lines are named by their labels. */
export interface HiddenCounts {
  /** How many rows were audited, unbounded ones included. */
  audited: boolean;
  /** How many rows the filter removed. */
  filtered: boolean;
  /** How many rows were excluded. */
  excluded: boolean;
  /** How many rows the file has, from which any of those could be subtracted. */
  read: boolean;
  /** The lines of the flow that lose their rows and exclusions. */
  flow: Set<string>;
  /** For each of `missingColumns`, the lines that lose their share. */
  missing: Set<string>[];
  /** The levels of the new rows that are left out. */
  newLevels: Set<string>;
}

type FlowLine = Flow['groups'][number];

function levelsToHide<Level extends GroupName>(
  lines: Level[],
  counts: Count<Level>[],
  minCell: number,
  mustHide: (label: string) => boolean,
): Set<string> {
  const levels = lines.filter(({ pairs }) => pairs.length > 0);
  const hidden = linesToHide(levels, counts, minCell, ({ label }) => mustHide(label));
  return new Set(Array.from(hidden, ({ label }) => label));
}

/** The ways in which a line's rows fail to reach the audit. */
function lossesOf({ flow, applied, newRows, overall, groups }: Summary): Count<FlowLine>[] {
  const excluded = flow.exclusions.map(
    (_, reason): Count<FlowLine> =>
      (line) =>
        line.excluded[reason],
  );
  if (!applied || !newRows) return excluded;
  const listed = new Map([{ ...newRows, label: EVERYONE }, ...newRows.groups].map(({ label, rows }) => [label, rows]));
  const audited = new Map(
    [{ ...overall, label: EVERYONE }, ...groups].map(({ label, testRows, unbounded, knownOutliers = 0 }) => [
      label,
      testRows + unbounded + knownOutliers,
    ]),
  );
  return [
    ...excluded,
    ({ label, rows }) => (listed.get(label) ?? rows) - rows,
    ({ label, rows }) => rows - (audited.get(label) ?? 0),
  ];
}

export function hiddenCounts(summary: Summary, figures: HiddenFigures, minCell: number): HiddenCounts {
  const { analysis, flow, applied, newRows } = summary;
  const [everyone] = flow.groups;
  const losses = lossesOf(summary);
  // With no audit, the count of new rows is the whole finding, so it stays, and with it the other totals.
  const isAudited = hasAudit(summary);
  const isOfOneWithheld = (count: Count<FlowLine>): boolean =>
    isFew(count(everyone), minCell) &&
    flow.groups.some((line) => figures.isWithheld(line.label) && count(line) === count(everyone));
  const filtersGroups = analysis.filter.some(({ column }) => analysis.groups.some((group) => group.column === column));

  const audited = figures.hides(EVERYONE, 'testRows') || figures.hides(EVERYONE, 'unbounded');
  const filtered = isAudited && filtersGroups && flow.filters.some(({ removed }) => isFew(removed, minCell));
  const excluded = isAudited && losses.some(isOfOneWithheld);

  const hiddenFlow = levelsToHide(
    flow.groups,
    [({ rows }) => rows, ...losses],
    minCell,
    isAudited || !applied ? figures.hidesPart : figures.isWithheld,
  );
  if (audited || excluded) hiddenFlow.add(EVERYONE);
  const missing = flow.missingColumns.map((_, column) => {
    const count: Count<FlowLine> = (line) => Math.round(line.missing[column] * line.rows);
    const hidden = levelsToHide(flow.groups, [count], minCell, (label) => hiddenFlow.has(label));
    return hiddenFlow.has(EVERYONE) || isFew(count(everyone), minCell) ? hidden.add(EVERYONE) : hidden;
  });
  const newLevels = levelsToHide(newRows?.groups ?? [], [({ rows }) => rows], minCell, (label) =>
    applied ? hiddenFlow.has(label) : figures.isWithheld(label),
  );
  return { audited, filtered, excluded, read: audited || filtered || excluded, flow: hiddenFlow, missing, newLevels };
}
