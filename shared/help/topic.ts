/** Plain text throughout: nothing here is markup. */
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
  const rows = Object.entries(choices).map(([key, choice]) => [choice.label, key, choice[about] ?? '']);
  return table(['Choice', 'In the file', heading], ...rows);
}
