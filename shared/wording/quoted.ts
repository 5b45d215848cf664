import { formatGroup, formatList, formatName } from '../format';

/** Columns in a sentence: `"a", "b" and 3 more`. */
export function quotedNames(names: string[]): string {
  return formatList(
    names.map((name) => `"${formatName(name, 30)}"`),
    5,
  );
}

/** Values of a column, spelled as the file spells them. */
export function quotedValues(values: string[]): string {
  return formatList(
    values.map((value) => `"${value.slice(0, 40)}"`),
    8,
  );
}

/** Groups as the subject of a sentence, with their verb: `"sex=F" has`. */
export function groupsHave(labels: string[]): string {
  const names = formatList(
    labels.map((label) => `"${formatGroup(label, 80)}"`),
    4,
  );
  return `${names} ${labels.length === 1 ? 'has' : 'have'}`;
}
