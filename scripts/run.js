// Runs a TypeScript file, which Node 20 can't do alone: node scripts/run.js FILE [ARGUMENT…]
// A bare clone starts here, so this file imports no package until it has installed them.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

// The build's tools and Electron's installer `require` ES modules, which Node 21 and early 20 and 22 can't.
if (!process.features.require_module) {
  console.error(`Equicover needs Node 20.19 or a later 20, or 22.12 or later. This is ${process.version}.`);
  process.exit(2);
}

const root = resolve(import.meta.dirname, '..');
const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));

function packagesAreInstalled() {
  const { '': project, ...locked } = readJson('package-lock.json').packages;
  return Object.keys(project.devDependencies).every((name) => {
    const manifest = `node_modules/${name}/package.json`;
    return existsSync(join(root, manifest)) && readJson(manifest).version === locked[`node_modules/${name}`].version;
  });
}

if (!packagesAreInstalled()) {
  console.error('Installing the npm packages…');
  // Under `npm install --global` from a git address, this npm would inherit the outer one's settings.
  const here = '--global=false --prefix .';
  execSync(`npm ci ${here} --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error`, {
    cwd: root,
    stdio: 'inherit',
  });
}

// The file then sees the arguments that it would if Node had run it.
process.argv.splice(1, 1);
const { runnerImport } = await import('vite');
// Vite sets NODE_ENV to development, which would turn a build that the file starts into a development build.
const unsetNodeEnv = { name: 'unset-node-env', configResolved: () => void delete process.env.NODE_ENV };
await runnerImport(resolve(process.argv[1]), { root, logLevel: 'error', plugins: [unsetNodeEnv] });
