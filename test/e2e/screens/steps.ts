import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import Papa from 'papaparse';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { type App, expect, ROOT } from '../support/app';

export const sample = (name: string) => join(ROOT, 'resources/samples', `synthetic-${name}.csv`);

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const select = (page: Page, name: string) => page.getByRole('combobox', { name, exact: true });
export const finding = (page: Page) => page.getByRole('region', { name: 'Finding' });
export const stepTitle = (page: Page) => page.getByRole('heading', { level: 1 });

export async function goTo(page: Page, step: string) {
  await page.getByRole('navigation', { name: 'Steps' }).getByRole('button', { name: step }).click();
  await expect(stepTitle(page)).toHaveText(step);
}

/** Waits until nothing is being worked on and every chart is drawn. */
export async function settle(page: Page) {
  await expect(page.locator('progress, [aria-busy=true], .chart [role=img]:not(:has(svg))')).toHaveCount(0);
}

export async function openFile(app: App, path: string) {
  await app.choose(path);
  await goTo(app.page, 'Start');
  await button(app.page, 'Open a file…').click();
}

export async function openTable(app: App, path: string) {
  await openFile(app, path);
  await expect(stepTitle(app.page)).toHaveText('Data');
}

export async function openSample(page: Page, title: RegExp) {
  await goTo(page, 'Start');
  await page.getByRole('button', { name: title }).click();
  await expect(finding(page)).toBeVisible();
}

export async function run(page: Page) {
  await button(page, 'Run').click();
  await expect(finding(page)).toBeVisible();
  await settle(page);
}

/** Makes these columns the groups, whatever was guessed. */
export async function groupBy(page: Page, ...columns: string[]) {
  const remove = page.getByRole('button', { name: /from the groups$/ });
  while (await remove.count()) await remove.first().click();
  for (const column of columns) await select(page, 'Add a group column').selectOption(column);
}

export async function enter(page: Page, label: string, text: string) {
  const box = page.getByLabel(label, { exact: true });
  await box.fill(text);
  await box.press('Tab');
}

export function auditRow(page: Page, group: string) {
  return page
    .getByRole('table', { name: 'Audit' })
    .getByRole('row')
    .filter({ has: page.getByRole('button', { name: group, exact: true }) });
}

export async function exportTo(app: App, folder: string) {
  await app.choose(folder);
  await button(app.page, 'Export…').click();
  await expect(app.page.getByText(/^\s*Wrote /)).toBeVisible();
}

export async function readCsv(path: string, delimiter = ',') {
  const text = await readFile(path, 'utf8');
  return Papa.parse<Record<string, string>>(text, { header: true, delimiter, skipEmptyLines: true }).data;
}

export async function writeCsv(folder: string, name: string, rows: (string | number)[][]) {
  const path = join(folder, name);
  await writeFile(path, Papa.unparse(rows));
  return path;
}

/** Without white space, which a PDF does not keep. */
export async function pdfText(path: string) {
  const pdf = await getDocument({ data: new Uint8Array(await readFile(path)) }).promise;
  let text = '';
  for (let number = 1; number <= pdf.numPages; number++) {
    const { items } = await (await pdf.getPage(number)).getTextContent();
    text += items.map((item) => ('str' in item ? item.str : '')).join('');
  }
  return squeezed(text.normalize('NFKC'));
}

export const squeezed = (text: string) => text.replace(/\s/g, '');
