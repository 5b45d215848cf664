import { type Count, sizeOfGroup } from '#shared/results/rests-on';
import type { Flow, Summary } from '#shared/results/summary';
import { groupKey, type GroupName } from '#shared/results/group-key';
import { hasAudit } from '#shared/wording/terms';
import { isFew, linesToHide } from '../cells-to-hide';
import { ALL_ROWS, type HiddenFigures } from './audit';

/** What `minCell` hides of the counts outside the audit. Lines are named by `groupKey`. */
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
  mustHide: (level: Level) => boolean,
): Set<string> {
  const levels = lines.filter(({ pairs }) => pairs.length > 0);
  const hidden = linesToHide(levels, counts, minCell, mustHide);
  return new Set(Array.from(hidden, groupKey));
}

/** The ways in which a line's rows fail to reach the audit. */
function lossesOf({ flow, applied, newRows, overall, groups }: Summary): Count<FlowLine>[] {
  const excluded = flow.exclusions.map(
    (_, reason): Count<FlowLine> =>
      (line) =>
        line.excluded[reason],
  );
  if (!applied || !newRows) return excluded;
  const listed = new Map([{ ...newRows, ...ALL_ROWS }, ...newRows.groups].map((line) => [groupKey(line), line.rows]));
  const audited = new Map(
    [{ ...overall, ...ALL_ROWS }, ...groups].map((line) => [
      groupKey(line),
      sizeOfGroup(line) + (line.knownOutliers ?? 0),
    ]),
  );
  return [
    ...excluded,
    (line) => (listed.get(groupKey(line)) ?? line.rows) - line.rows,
    (line) => line.rows - (audited.get(groupKey(line)) ?? 0),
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
    flow.groups.some((line) => figures.isWithheld(line) && count(line) === count(everyone));
  const filtersGroups = analysis.filter.some(({ column }) => analysis.groups.some((group) => group.column === column));

  const audited = figures.hides(ALL_ROWS, 'testRows') || figures.hides(ALL_ROWS, 'unbounded');
  const filtered = isAudited && filtersGroups && flow.filters.some(({ removed }) => isFew(removed, minCell));
  const excluded = isAudited && losses.some(isOfOneWithheld);

  const hiddenFlow = levelsToHide(
    flow.groups,
    [({ rows }) => rows, ...losses],
    minCell,
    isAudited || !applied ? figures.hidesPart : figures.isWithheld,
  );
  if (audited || excluded) hiddenFlow.add(groupKey(ALL_ROWS));
  const missing = flow.missingColumns.map((_, column) => {
    const count: Count<FlowLine> = (line) => Math.round(line.missing[column] * line.rows);
    const hidden = levelsToHide(flow.groups, [count], minCell, (line) => hiddenFlow.has(groupKey(line)));
    return hiddenFlow.has(groupKey(ALL_ROWS)) || isFew(count(everyone), minCell)
      ? hidden.add(groupKey(ALL_ROWS))
      : hidden;
  });
  const newLevels = levelsToHide(newRows?.groups ?? [], [({ rows }) => rows], minCell, (level) =>
    applied ? hiddenFlow.has(groupKey(level)) : figures.isWithheld(level),
  );
  return { audited, filtered, excluded, read: audited || filtered || excluded, flow: hiddenFlow, missing, newLevels };
}
