import type { ReportOptions } from '#shared/analysis/schema';
import { FONT_SIZE_ADJUST, LIGHT } from '#shared/charts/theme';

/** Every character that could end a CSS string, or the style element, is written as its code. */
function cssString(text: string): string {
  return `"${text.replace(/[^\p{L}\p{N} ]/gu, (character) => `\\${character.codePointAt(0)!.toString(16)} `)}"`;
}

const { font, text, muted, grid, stripe, tones } = LIGHT;

const RULES = `
* { box-sizing: border-box; }
html { color-scheme: light; background: #fff; color: ${text}; font: 9.5pt/1.42 ${font}; font-size-adjust: ${FONT_SIZE_ADJUST}; font-variant-numeric: tabular-nums; print-color-adjust: exact; }
body { margin: 0; overflow-wrap: anywhere; }
@media screen {
  body { max-width: 736px; margin: 0 auto; padding: 32px; }
}
h1, h2, h3, figcaption { break-after: avoid; line-height: 1.22; }
h1 { margin: 0 0 4px; font-size: 19pt; }
h2 { margin: 28px 0 10px; padding-bottom: 4px; border-bottom: 1.5px solid ${text}; font-size: 13pt; }
h3, figcaption { margin: 18px 0 6px; font-size: 10.5pt; font-weight: bold; }
h2 + h3, h2 + figure figcaption { margin-top: 12px; }
p, ul, dl { margin: 0 0 7px; }
p, li, h3 + ul { break-inside: avoid; }
p:has(+ table), p:has(+ pre) { break-after: avoid; }
ul { padding-left: 16px; }
li { margin-bottom: 3px; }
.note, .byline { color: ${muted}; }
.note { margin: 4px 0 8px; font-size: 8pt; break-before: avoid; }
.purpose { white-space: pre-line; }
.first { break-after: page; }
@media print {
  .first + section > h2 { margin-top: 0; }
}
.first figcaption { margin-top: 12px; }
.model { display: flex; gap: 8px; margin: 7px 0 0; padding-left: 18px; font-size: 10.5pt; }
.model .shape { flex: none; width: 11px; height: 11px; margin: 4px 2px 0 0; }
.finding { margin: 12px 0 10px; padding: 10px 14px 6px; border-left: 4px solid var(--tone); background: ${stripe}; break-inside: avoid; }
.finding.fail { background: #fdf1ec; }
.finding h2 { display: flex; gap: 8px; margin: 0 0 7px; padding: 0; border: 0; font-size: 12.5pt; line-height: 1.3; }
.finding h2 .shape { flex: none; width: 13px; height: 13px; margin: 4px 0 0; }
.finding ul { margin: 0 0 4px; padding-left: 21px; }
.pass { --tone: ${tones.pass}; }
.fail { --tone: ${tones.fail}; }
.caution { --tone: ${tones.caution}; }
.neutral { --tone: ${tones.neutral}; }
.shape { width: 9px; height: 9px; margin-right: 5px; fill: var(--tone); vertical-align: -0.5px; }
.verdict { color: var(--tone); white-space: nowrap; }
.verdict.fail { font-weight: bold; }
.figures { display: flex; margin: 0 0 10px; break-inside: avoid; }
.figures > div { display: block; flex: 1; padding: 0 12px; border: 0; border-left: 1px solid ${grid}; }
.figures > div:first-child { padding-left: 0; border: 0; }
.figures dt, .figures small { display: block; width: auto; color: ${muted}; font-size: 8pt; }
.figures strong { color: var(--tone, inherit); font-size: 16pt; line-height: 1.25; }
.figures .shape { width: 11px; height: 11px; vertical-align: 2px; }
.serious { margin: 0 0 6px; padding: 1px 0 1px 14px; border-left: 4px solid ${tones.caution}; }
.promise { padding: 8px 14px; background: ${stripe}; }
dl > div { display: flex; gap: 12px; padding: 2.5px 0; border-bottom: 1px solid ${grid}; break-inside: avoid; }
dt { flex: none; width: 132px; color: ${muted}; }
dd { min-width: 0; margin: 0; }
.key { font-size: 8.5pt; }
.key dl > div { border: 0; padding: 1px 0; }
.key dt { width: 112px; }
figure { margin: 0; break-inside: avoid; }
figure + p { margin-top: 8px; }
.together { break-inside: avoid; }
figure svg { display: block; width: 100%; height: auto; }
table { width: 100%; margin: 0 0 6px; border-collapse: collapse; font-size: 8.5pt; line-height: 1.25; }
table.short, tr { break-inside: avoid; }
th, td { padding: 3.5px 0 3.5px 10px; border-bottom: 1px solid ${grid}; font-weight: inherit; text-align: left; vertical-align: baseline; }
th:first-child { padding-left: 0; }
th.words:first-child { min-width: 120px; }
thead th { border-bottom: 1px solid ${text}; color: ${muted}; font-size: 8pt; overflow-wrap: break-word; vertical-align: bottom; }
.number { text-align: right; }
td.number, .whole { white-space: nowrap; }
.number + .words { padding-left: 16px; }
td small { display: block; color: ${muted}; font-size: 7.5pt; white-space: nowrap; }
.total { font-weight: bold; }
.total small { font-weight: normal; }
tr:has(+ .starts) > * { border-bottom-color: ${muted}; }
code, pre { font: 8pt/1.4 Menlo, Consolas, "Liberation Mono", monospace; }
pre { margin: 0; padding: 8px 14px; background: ${stripe}; white-space: pre-wrap; break-inside: avoid; }
`;

export function styleSheet(runningTitle: string, paper: ReportOptions['paper']): string {
  const margin = `color: ${muted}; font: 8pt ${font};`;
  return `
@page {
  size: ${paper?.toLowerCase() === 'letter' ? 'letter' : 'A4'};
  margin: 16mm 16mm 18mm;
  @bottom-left { content: ${cssString(runningTitle)}; ${margin} }
  @bottom-right { content: "Page " counter(page) " of " counter(pages); white-space: nowrap; ${margin} }
}${RULES}`;
}
