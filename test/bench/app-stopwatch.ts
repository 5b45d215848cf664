import type { Locator } from '@playwright/test';
import type { App } from '../e2e/support/launch';

export interface Timing {
  seconds: number;
  /** The longest that each could not have answered the user. */
  windowStallMs: number;
  mainStallMs: number;
  /** Of a drag, whose `seconds` are those of its slowest redraw. */
  medianMs?: number;
}

/** Runs in the page and in the main process: a late timer is a stall. */
function watchForStalls() {
  const watch = ((globalThis as any).stalls = { longest: 0, last: performance.now() });
  setInterval(() => {
    watch.longest = Math.max(watch.longest, performance.now() - watch.last);
    watch.last = performance.now();
  }, 4);
}

function takeLongestStall(): number {
  const { stalls } = globalThis as any;
  const { longest } = stalls;
  stalls.longest = 0;
  return Math.round(longest);
}

/** Runs in the page. Notes the last input, and the first frame drawn once no work or chart is pending. */
function watchForWork() {
  const times = ((globalThis as any).times = { input: 0, drawn: 0 });
  function restart() {
    times.input = Date.now();
    // Until now, the page was busy with the driver's own search for the control.
    Object.assign((globalThis as any).stalls, { longest: 0, last: performance.now() });
  }
  for (const type of ['click', 'change', 'keydown', 'wheel']) addEventListener(type, restart, true);
  let busy = false;
  new MutationObserver(() => {
    const wasBusy = busy;
    busy = document.querySelector('header progress, .chart [aria-busy=true]') !== null;
    if (busy) times.drawn = 0;
    else if (wasBusy) requestAnimationFrame(() => setTimeout(() => busy || (times.drawn = Date.now())));
  }).observe(document.body, { childList: true, subtree: true, attributeFilter: ['aria-busy'] });
}

/** Runs in the page. Notes how long after each move of a slider its frame was drawn. */
function watchForMoves() {
  const moves: number[] = ((globalThis as any).moves = []);
  addEventListener('pointermove', ({ buttons, timeStamp }) => {
    if (buttons) requestAnimationFrame(() => setTimeout(() => moves.push(performance.now() - timeStamp)));
  });
}

/** Work that starts within this long of the last belongs to the same action. */
const QUIET_MS = 400;

/** Times actions as the user feels them: from the last click or key to the drawn result. */
export async function startStopwatch({ page, electron }: App) {
  await Promise.all([page.evaluate(watchForStalls), page.evaluate(watchForWork), electron.evaluate(watchForStalls)]);
  const takeStalls = () => Promise.all([page.evaluate(takeLongestStall), electron.evaluate(takeLongestStall)]);

  /** The slowest redraw while a slider is dragged from one end to near the other. */
  async function drag(slider: Locator): Promise<Timing> {
    await slider.hover({ position: { x: 1, y: 8 } });
    const { x, y, width } = (await slider.boundingBox())!;
    await page.evaluate(watchForMoves);
    await takeStalls();
    await page.mouse.down();
    await page.mouse.move(x + 0.8 * width, y + 8, { steps: 60 });
    await page.mouse.up();
    const moves: number[] = await page.evaluate(() => (globalThis as any).moves.map(Math.round));
    moves.sort((a, b) => a - b);
    const [windowStallMs, mainStallMs] = await takeStalls();
    return { seconds: moves.at(-1)! / 1000, windowStallMs, mainStallMs, medianMs: moves[moves.length >> 1] };
  }

  async function time(action: () => Promise<unknown>): Promise<Timing> {
    await takeStalls();
    await page.evaluate(() => Object.assign((globalThis as any).times, { input: Date.now(), drawn: 0 }));
    await action();
    await page.waitForFunction(
      (quiet) => (globalThis as any).times.drawn > 0 && Date.now() - (globalThis as any).times.drawn > quiet,
      QUIET_MS,
      { polling: 100 },
    );
    const { input, drawn } = await page.evaluate(() => (globalThis as any).times);
    const [windowStallMs, mainStallMs] = await takeStalls();
    return { seconds: (drawn - input) / 1000, windowStallMs, mainStallMs };
  }

  return { time, drag };
}
