import { writeFileSync } from 'node:fs';
import { manualFiles } from './manual-files';

for (const [name, content] of Object.entries(await manualFiles())) {
  writeFileSync(new URL(`../../docs/${name}`, import.meta.url), content);
}
