import { spawnSync } from 'node:child_process';
import { refuse } from '#shared/problem';

/** For `apt-get satisfy`. Debian 13 and Ubuntu 24.04 renamed two of them. */
export const LIBRARY_PACKAGES = ['libgtk-3-0t64 | libgtk-3-0', 'libasound2t64 | libasound2', 'libnss3', 'libgbm1'];

export function lacksLibraries(executable: string): boolean {
  if (process.platform !== 'linux') return false;
  return spawnSync('ldd', [executable], { encoding: 'utf8' }).stdout?.includes('=> not found') ?? false;
}

export function installCommand(packages: string[]): string {
  return `sudo apt-get update && sudo apt-get satisfy '${packages.join(', ')}'`;
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

export function requireDisplay(): void {
  if (hasDisplay()) return;
  refuse({
    code: 'no-display',
    message: 'There is no display to open the window on.',
    remedy: 'These need none: "npm run demo" in a clone, and "equicover run ANALYSIS.json --out DIR --pdf".',
  });
}

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/** Chromium refuses to start as root with its sandbox on. Everyone else keeps it. */
export function sandboxFlags(): string[] {
  return isRoot() ? ['--no-sandbox'] : [];
}
