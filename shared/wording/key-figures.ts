import { countOf, formatCount, NO_FIGURE } from '../format';
import type { GroupFigures } from '../results/figures';
import type { NewRowFigures, Summary } from '../results/summary';
import { isWithheld } from '../results/withheld';
import { isBroad } from './audit-rows';
import { shortGroups } from './headline';
import { capitalised, groupNamer, rateScale, termsFor } from './terms';
import { fallsShort } from './verdicts';

export interface KeyFigure {
  label: string;
  value: string;
  note: string;
  /** It is bad news, and must stand out. */
  alarming?: boolean;
}

/** Key figures, with gaps where a run has none. */
export type Tiles = (KeyFigure | false | undefined)[];

/** The group that falls short, or else the level or class with the lowest coverage. */
export function weakestGroup({ groups }: Summary): GroupFigures | undefined {
  const measured = groups.filter((group) => group.coverage !== null && isBroad(group));
  return shortGroups(groups)[0] ?? measured.sort((a, b) => a.coverage! - b.coverage!)[0];
}

/** A group alone is named before any combination, so one that fares clearly worse must not go unsaid. */
function weakestNote(weakest: GroupFigures, summary: Summary): string {
  const { analysis, groups } = summary;
  const [worse] = shortGroups(groups)
    .filter((group) => !isBroad(group) && group.coverage! < (weakest.ci?.[0] ?? 0))
    .sort((a, b) => a.coverage! - b.coverage!);
  if (!worse || !isBroad(weakest)) return groupNamer(summary, 64)(weakest.label);
  return `${groupNamer(summary, 36)(weakest.label)} (${rateScale(analysis).text(worse)} in one combination)`;
}

/** It claims no more than is true: a combination, or a group too small for a verdict, can fare worse. */
function weakestLabel(weakest: GroupFigures, { analysis, groups }: Summary): string {
  const worse = groups.filter(({ coverage }) => coverage !== null && coverage < weakest.coverage!);
  if (worse.length === 0) return termsFor(analysis).weakest;
  if (!isBroad(weakest) || worse.some(isBroad)) return 'A failing group';
  return `${capitalised(termsFor(analysis).worst)} single group`;
}

/** What to call each run's `weakestGroup` where runs stand side by side, and what that leaves unsaid. */
export function weakestOfRuns(summaries: Summary[]): { heading: string; note?: string } {
  const { weakest: plain } = termsFor(summaries[0].analysis);
  const labels = new Set(
    summaries.flatMap((summary) => {
      const weakest = weakestGroup(summary);
      return weakest ? weakestLabel(weakest, summary) : [];
    }),
  );
  if ([...labels].every((label) => label === plain)) return { heading: plain };
  return {
    heading: labels.size === 1 ? [...labels][0] : 'A weak group',
    note: 'The group is one that falls short, or else the single group that fares worst. A combination, or a group too small for a verdict, can fare worse.',
  };
}

/** For new rows that have no outcomes. `own` is the task's figure of their answers. */
export function newRowTiles({ newRows, drift }: Summary, own: (figures: NewRowFigures) => KeyFigure): Tiles {
  if (!newRows) return [];
  const { tests = [], tooFewRows } = drift.find(({ rows }) => rows === 'new') ?? {};
  const drifted = tests.filter((test) => test.drifted).length;
  const label = 'Signs of drift';
  return [
    { label: 'New rows', value: formatCount(newRows.rows), note: `${formatCount(newRows.noted)} with a note` },
    own(newRows),
    tooFewRows && { label, value: NO_FIGURE, note: 'too few rows to test' },
    tests.length > 0 && {
      label,
      value: formatCount(drifted),
      note: `in ${countOf(tests.length, 'comparison')}`,
      alarming: drifted > 0,
    },
  ];
}

export function rateTile({ analysis, overall }: Summary): KeyFigure {
  const scale = rateScale(analysis);
  const absent = isWithheld(overall.testRows) ? 'withheld' : 'not measured';
  return {
    label: capitalised(termsFor(analysis).rate),
    value: scale.text(overall),
    note: overall.ci ? `95% CI ${scale.rangeText(overall)}` : absent,
    alarming: fallsShort(overall.verdict),
  };
}

export function weakestTile(summary: Summary): KeyFigure | undefined {
  const weakest = weakestGroup(summary);
  if (!weakest) return undefined;
  return {
    label: `${weakestLabel(weakest, summary)}${summary.withheld?.length ? ' shown' : ''}`,
    value: rateScale(summary.analysis).text(weakest),
    note: weakestNote(weakest, summary),
    alarming: fallsShort(weakest.verdict),
  };
}

export function testRowsTile({ analysis, overall: { testRows, unbounded }, rows }: Summary): KeyFigure {
  const read = isWithheld(rows.read) ? 'in this audit' : `of ${formatCount(rows.read)} read`;
  const note = unbounded === 0 ? read : `and ${isWithheld(unbounded) ? 'some' : formatCount(unbounded)} unbounded`;
  return { label: `${capitalised(termsFor(analysis).testRow)}s`, value: formatCount(testRows), note };
}
