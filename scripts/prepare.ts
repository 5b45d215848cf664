// npm runs this before it packs the project, and when it installs it from a git address.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { buildIfStale } from './steps/build';
import { ROOT } from './steps/commands';

/**
 * Under `npm install --global` from a git address, npm links its temporary clone where the package is about to be
 * unpacked, and later deletes the clone: the install succeeds and leaves nothing. This puts the empty folder back.
 */
function unlinkTemporaryClone(): void {
  const { npm_config_global_prefix: prefix, npm_config_cache: cache } = process.env;
  if (!prefix || !cache || !existsSync(cache) || !ROOT.startsWith(realpathSync(cache))) return;
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'equicover');
  if (!existsSync(place) || realpathSync(place) !== ROOT) return;
  unlinkSync(place);
  mkdirSync(place);
}

buildIfStale();
unlinkTemporaryClone();
