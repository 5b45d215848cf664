import { format, resolveConfig } from 'prettier';
import * as z from 'zod';
import { analysisFileSchema } from '#shared/analysis/schema';
import { HELP_PAGES } from '#shared/help/pages';
import { markdownOf } from './markdown';

/** The files of docs/ that come from the code, by name. */
export async function manualFiles(): Promise<Record<string, string>> {
  const style = { ...(await resolveConfig(import.meta.url)), parser: 'markdown' };
  const schema = z.toJSONSchema(analysisFileSchema.meta({ title: 'Equicover analysis file' }), { io: 'input' });
  const files: Record<string, string> = { 'analysis.schema.json': `${JSON.stringify(schema, null, 2)}\n` };
  for (const page of HELP_PAGES) files[`${page.id}.md`] = await format(markdownOf(page), style);
  return files;
}
