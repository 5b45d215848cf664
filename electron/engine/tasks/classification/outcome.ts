import { LIMITS } from '#shared/limits';
import { foldLabel } from '#shared/names';
import { refuse } from '#shared/problem';
import type { At } from '#shared/wording/words';
import { useCategories } from '../../data/columns';
import { type OutcomeReader, type OutcomeSettings, recoded } from '../../data/outcome';
import { TEST } from '../../data/split';
import { type CategoryColumn, placeOf, type Table } from '../../data/table';

function presentLevels({ codes, levels }: CategoryColumn, kept: Uint8Array): string[] {
  const occurs = new Uint8Array(levels.length + 1);
  for (let row = 0; row < kept.length; row++) if (kept[row]) occurs[codes[row] + 1] = 1;
  return levels.filter((_, code) => occurs[code + 1]);
}

/** The classes that a supplied model names, in its order, spelled as the file spells them. */
function suppliedClasses(
  named: string[],
  column: CategoryColumn,
  present: string[],
  table: Table,
  kept: Uint8Array,
): string[] {
  const spelling = new Map(column.levels.map((level) => [foldLabel(level), level]));
  const classes = named.map((name) => spelling.get(foldLabel(name)) ?? name);
  const others = present.filter((level) => !classes.includes(level));
  if (classes.length === 1 && others.length === 1) return [...classes, ...others];
  if (others.length === 0) return classes;
  const unnamed = column.levels.map((level) => others.includes(level));
  const row = column.codes.findIndex((code, at) => kept[at] === 1 && unnamed[code]);
  return refuse(
    'label-without-column',
    { label: column.levels[column.codes[row]], classes },
    { key: 'model.probabilities', ...placeOf(table, row, column), column: column.name },
  );
}

/** The classes that a supplied model names, or else those of the train and calibration rows: no test row adds one. */
function classesOf(
  table: Table,
  { target = '', supplied }: OutcomeSettings,
  kept: Uint8Array,
  partOf: Int8Array,
): string[] {
  const column = useCategories(table, target, 'target');
  const present = presentLevels(column, kept);
  const at = (key: string): At<'key' | 'column'> => ({ key, column: target });
  if (present.length > LIMITS.classes) refuse('bad-classes/too-many', { count: present.length }, at('target'));
  const named = Object.keys(supplied?.probabilities ?? {});
  if (named.length === 1 && supplied?.otherClass !== undefined) named.push(String(supplied.otherClass));
  if (new Set(named.map(foldLabel)).size < named.length)
    refuse('bad-classes/named-twice', {}, at('model.probabilities'));
  const classes =
    named.length > 0
      ? suppliedClasses(named, column, present, table, kept)
      : presentLevels(
          column,
          kept.map((_, row) => Number(partOf[row] >= 0 && partOf[row] !== TEST)),
        );
  if (classes.length < 2) refuse('bad-classes/too-few', { classes }, at('target'));
  if (supplied?.score && classes.length > 2) refuse('bad-classes/graded', { count: classes.length }, at('model.score'));
  return classes;
}

/** Each row's class as its place among the classes, or one past the last for a class that is not among them. */
export const classOutcome: OutcomeReader = {
  classes: classesOf,
  read(table, { target = '' }, classes = []) {
    const codes = new Map(classes.map((label, code) => [foldLabel(label), code]));
    return recoded(useCategories(table, target, 'target'), (label) => codes.get(label) ?? classes.length);
  },
};
