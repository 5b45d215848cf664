import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { attempt } from '#shared/problem';

export const ROOT = resolve(import.meta.dirname, '..', '..');

/** Runs a program in the project's folder. If it fails, this script ends with its status. */
export function run(program: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', env: { ...process.env, ...env } });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs an installed package's command through Node, which needs no shell on any platform. */
export function runTool(name: string, args: string[], env?: NodeJS.ProcessEnv): void {
  const folder = join(ROOT, 'node_modules', name);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as { bin: Record<string, string> };
  run(process.execPath, [join(folder, Object.values(bin)[0]), ...args], env);
}

export function runEquicover(args: string[]): void {
  run(process.execPath, [join(ROOT, 'out', 'main', 'cli.js'), ...args]);
}

/** Runs a script's body. An expected failure is shown with its remedy, and no stack. */
export async function script(body: (args: string[]) => Promise<void>): Promise<void> {
  const outcome = await attempt(() => body(process.argv.slice(2)));
  if (outcome.ok) return;
  console.error(`${outcome.problem.message}\n${outcome.problem.remedy}`);
  process.exitCode = 2;
}
