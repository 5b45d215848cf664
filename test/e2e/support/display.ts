import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { hasDisplay } from '#electron/cli/electron-runtime/linux-needs';

/** Starts Xvfb where there is no display, and returns what stops it. */
export async function provideDisplay(): Promise<() => void> {
  if (hasDisplay()) return () => undefined;
  const options = ['-displayfd', '1', '-screen', '0', '2560x1600x24', '-nolisten', 'tcp', '-noreset'];
  const xvfb = spawn('Xvfb', options, { stdio: ['ignore', 'pipe', 'ignore'] });
  await once(xvfb, 'spawn');
  const [number] = await once(xvfb.stdout, 'data');
  process.env.DISPLAY = `:${String(number).trim()}`;
  return () => xvfb.kill();
}
