// Stands in for a thread of the pool: each input names the way in which it is to behave.
import { parentPort } from 'node:worker_threads';

const BEHAVIOURS = {
  answer: () => ({ ok: true, value: 'there' }),
  refuse: () => ({ ok: false, problem: { code: 'refused' } }),
  exit: () => process.exit(1),
  throw: () => null.missing,
  hoard() {
    for (const hoard = []; ;) hoard.push(new Array(10_000).fill(0.5));
  },
  'await-cancel'({ cancelCount, cancelsAtStart }) {
    while (Atomics.load(cancelCount, 0) === cancelsAtStart);
    return { ok: false, problem: { code: 'cancelled' } };
  },
};

parentPort.on('message', (offer) => {
  if (Atomics.compareExchange(offer.claims, offer.index, 0, 1) !== 0) return parentPort.postMessage(null);
  Atomics.store(offer.input.started, 0, 1);
  parentPort.postMessage(BEHAVIOURS[offer.input.behaviour](offer));
});
