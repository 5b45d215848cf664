import { formatCount } from '#shared/format';
import { LIMITS } from '#shared/limits';
import { foldLabel } from '#shared/names';
import { refuse } from '#shared/problem';
import { useCategories } from '../../data/columns';
import { type OutcomeReader, type OutcomeSettings, quoted, recoded } from '../../data/outcome';
import { TEST } from '../../data/split';
import type { CategoryColumn, Table } from '../../data/table';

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
  return refuse({
    code: 'label-without-column',
    key: 'model.probabilities',
    file: table.file,
    line: table.lines[row],
    column: column.name,
    message: `The label ${quoted([column.levels[column.codes[row]]])} on line ${table.lines[row]} has no probability column. The classes with one are ${quoted(classes)}.`,
    remedy: 'Name a probability column for every class. With two classes, one column will do.',
  });
}

function refuseClasses(key: string, column: string, message: string, remedy: string): never {
  return refuse({ code: 'bad-classes', key, column, message, remedy });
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
  if (present.length > LIMITS.classes) {
    const message = `"${target}" has ${formatCount(present.length)} different values, and the limit is ${formatCount(LIMITS.classes)} classes.`;
    refuseClasses('target', target, message, 'Choose another target, or make the task regression if it is a number.');
  }
  const named = Object.keys(supplied?.probabilities ?? {});
  if (named.length === 1 && supplied?.otherClass !== undefined) named.push(String(supplied.otherClass));
  if (new Set(named.map(foldLabel)).size < named.length) {
    refuseClasses('model.probabilities', target, 'The supplied model names a class twice.', 'Name each class once.');
  }
  const classes =
    named.length > 0
      ? suppliedClasses(named, column, present, table, kept)
      : presentLevels(
          column,
          kept.map((_, row) => Number(partOf[row] >= 0 && partOf[row] !== TEST)),
        );
  if (classes.length < 2) {
    const message = `"${target}" has ${classes.length === 0 ? 'no class' : `only the class ${quoted(classes)}`} among the train and calibration rows.`;
    refuseClasses(
      'target',
      target,
      message,
      'Classification needs two or more: choose another target, or widen the filter.',
    );
  }
  if (supplied?.score && classes.length > 2) {
    const message = `A risk grade ranks two classes, and "${target}" has ${classes.length}.`;
    refuseClasses('model.score', target, message, 'Supply a probability column for each class, or fit a model.');
  }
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
