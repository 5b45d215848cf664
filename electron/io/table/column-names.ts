import { foldName } from '#shared/names';

/** Names that all differ under `foldName`. The first to bear a name keeps it; later ones get `_2`, `_3`… */
export function distinctNames(names: string[]): string[] {
  const written = new Set(names.map(foldName));
  const lastSuffix = new Map<string, number>();
  return names.map((name) => {
    const key = foldName(name);
    let suffix = lastSuffix.get(key);
    if (suffix === undefined) {
      lastSuffix.set(key, 1);
      return name;
    }
    do suffix++;
    while (written.has(`${key}_${suffix}`));
    lastSuffix.set(key, suffix);
    return `${name}_${suffix}`;
  });
}

/** A name for each header cell. A blank one is named for its place, and gives way to a real name. */
export function columnNames(header: string[]): string[] {
  const tidy = header.map((cell) =>
    cell
      .replace(/[\u200b\ufeff]/g, '')
      .replace(/\s*[\r\n]\s*/g, ' ')
      .trim()
      .normalize('NFC'),
  );
  const fields = [...tidy.keys()].sort((a, b) => Number(tidy[a] === '') - Number(tidy[b] === ''));
  const distinct = distinctNames(fields.map((field) => tidy[field] || `column_${field + 1}`));
  const names = [...tidy];
  fields.forEach((field, place) => (names[field] = distinct[place]));
  return names;
}
