import { formatSeconds, withoutControls } from '#shared/format';
import type { Problem } from '#shared/problem';
import type { Progress } from '#shared/session';

const CLEAR_LINE = '\r\x1b[2K';

/** One line that rewrites itself, and only on a terminal. */
export function showProgress({ stage, share, secondsLeft }: Progress): void {
  if (!process.stderr.isTTY) return;
  const left = secondsLeft === null ? '' : `, about ${formatSeconds(secondsLeft)} left`;
  process.stderr.write(`${CLEAR_LINE}${stage}… ${share > 0 ? `${Math.round(100 * share)}%${left}` : ''}`);
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}

/** To standard error, so that standard output holds results alone. */
export function tell(...lines: string[]): void {
  clearProgress();
  process.stderr.write(`${lines.join('\n')}\n`);
}

export function tellProblem({ message, remedy, file, line, column, key }: Problem): void {
  const place = [file, line && `line ${line}`, column && `column "${column}"`, key && `key "${key}"`].filter(Boolean);
  const lines = [
    `equicover: ${message}`,
    ...(place.length > 0 ? [`  where: ${place.join(', ')}`] : []),
    `  to do: ${remedy}`,
  ];
  // A remedy may hold a command on a line of its own.
  tell(...lines.flatMap((text) => text.split('\n')).map(withoutControls));
}
