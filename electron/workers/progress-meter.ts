import type { Progress } from '#shared/session';

const INTERVAL_MS = 80;

/** Turns frequent reports of a stage's share into occasional ones, with the time left. */
export function progressMeter(onProgress: (progress: Progress) => void): (stage: string, share: number) => void {
  let current = '';
  let started = 0;
  let reported = 0;
  return (stage, share) => {
    const now = performance.now();
    if (stage !== current) [current, started] = [stage, now];
    else if (now - reported < INTERVAL_MS) return;
    reported = now;
    const seconds = (now - started) / 1000;
    onProgress({ stage, share, secondsLeft: seconds > 0.5 && share > 0.02 ? (seconds * (1 - share)) / share : null });
  };
}
