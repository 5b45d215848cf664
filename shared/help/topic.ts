/** Outside a formula, text may mark a `name` in a file and a **label** on screen. Nothing else is markup. */
export type HelpBlock =
  | { kind: 'text'; text: string }
  | { kind: 'formula'; text: string }
  | { kind: 'list'; items: string[] }
  | { kind: 'table'; header: string[]; rows: string[][] };

export interface HelpTopic {
  id: string;
  title: string;
  blocks: HelpBlock[];
}

/** A section of the help, and a page of the manual. */
export interface HelpPage {
  id: string;
  title: string;
  topics: HelpTopic[];
}

export interface Span {
  style: 'plain' | 'name' | 'label';
  text: string;
}

export function spansOf(words: string): Span[] {
  return [...words.matchAll(/`([^`]+)`|\*\*([^*]+)\*\*|(?:[^`*]+|.)/gs)].map(([all, name, label]) => ({
    style: name ? 'name' : label ? 'label' : 'plain',
    text: name ?? label ?? all,
  }));
}

export const text = (words: string): HelpBlock => ({ kind: 'text', text: words });
export const formula = (...lines: string[]): HelpBlock => ({ kind: 'formula', text: lines.join('\n') });
export const list = (...items: string[]): HelpBlock => ({ kind: 'list', items });
export const table = (header: string[], ...rows: string[][]): HelpBlock => ({ kind: 'table', header, rows });

/** Choices under their labels and their names in the analysis file, with one more column about each. */
export function choiceTable<About extends string>(
  choices: Record<string, { label: string } & Partial<Record<NoInfer<About>, string>>>,
  heading: string,
  about: About,
): HelpBlock {
  const rows = Object.entries(choices).map(([key, choice]) => [choice.label, `\`${key}\``, choice[about] ?? '']);
  return table(['Choice', 'Key', heading], ...rows);
}

export function guaranteeTable(
  heading: string,
  choices: Record<string, { label: string; guarantee: string }>,
): HelpBlock {
  return table([heading, 'Guarantee'], ...Object.values(choices).map(({ label, guarantee }) => [label, guarantee]));
}
