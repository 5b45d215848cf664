import { mkdirSync, writeFileSync } from 'node:fs';
import { sampleFiles } from './sample-files';

const folder = new URL('../../resources/samples/', import.meta.url);
mkdirSync(folder, { recursive: true });
for (const [name, content] of Object.entries(sampleFiles())) writeFileSync(new URL(name, folder), content);
