/** What two spellings of one name, level, label or role share: spacing, letter case and Unicode form don't count. */
export function foldName(name: string): string {
  return name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();
}

const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,14})([.,]\d+)?$/;

/** As `foldName`, and `1`, `1.0` and `1,0` are one label. `007` stays apart from `7`. */
export function foldLabel(label: string): string {
  const folded = foldName(label);
  return PLAIN_NUMBER.test(folded) && /[.,]/.test(folded) ? folded.replace(',', '.').replace(/\.?0*$/, '') : folded;
}

function editDistance(a: string, b: string): number {
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const current = [i];
    for (let j = 1; j <= b.length; j++) {
      current[j] = Math.min(previous[j] + 1, current[j - 1] + 1, previous[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
    }
    previous = current;
  }
  return previous[b.length];
}

/** The known name most like a mistyped one. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const start = (text: string): string => foldName(text).slice(0, 100);
  const distances = known.map((candidate) => editDistance(start(name), start(candidate)));
  return known[distances.indexOf(Math.min(...distances))];
}
