/** HTML that is safe to place in a page. Only `html` and `trusted` make it, so text can't be mistaken for it. */
class Markup {
  constructor(readonly source: string) {}
}
export type { Markup };

/** Absent and false values leave nothing, so that a condition can stand in a template. */
export type Content = Markup | string | number | false | null | undefined | readonly Content[];

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  if (content === false || content === null || content === undefined) return '';
  return String(content).replace(/[&<>"']/g, (character) => ESCAPES[character]);
}

/** A template that escapes every value put into it. */
export function html(strings: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(strings.reduce((source, string, index) => source + sourceOf(values[index - 1]) + string));
}

/** For our own style sheet, and for SVG from ECharts, which escapes its text. */
export function trusted(source: string): Markup {
  return new Markup(source);
}
