import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sharedInts } from '#electron/engine/stats/shared-arrays';
import { createPool } from '#electron/workers/pool';
import { refusal } from '../support/files';

vi.mock('../../electron/workers/pool-thread.ts?modulePath', () => ({
  default: new URL('scripted-pool-thread.js', import.meta.url),
}));

// A small heap, so that a thread can run out of memory quickly.
vi.mock('node:worker_threads', async (original) => {
  const { Worker } = await original<any>();
  return {
    Worker: class extends Worker {
      constructor(script) {
        super(script, { resourceLimits: { maxOldGenerationSizeMb: 16 } });
      }
    },
  };
});

async function untilStarted(started) {
  while (Atomics.load(started, 0) === 0) await sleep(2);
}

function twoThreads() {
  const cancelCount = sharedInts(1);
  const pool = createPool({ threads: 2, cancelCount });
  onTestFinished(() => pool.close());

  /** Maps two inputs. This thread stays in the first until the other thread has started on the second. */
  function map(behaviour, meanwhile = () => undefined, runtime = pool.runtime()) {
    const input = { behaviour, started: sharedInts(1) };
    const run = () =>
      untilStarted(input.started)
        .then(meanwhile)
        .then(() => 'here');
    return runtime.map({ name: 'scripted', run }, [input, input]);
  }
  const expectWorking = async () => expect(await map('answer')).toEqual(['here', 'there']);
  return { pool, map, expectWorking, cancel: () => void Atomics.add(cancelCount, 0, 1) };
}

test.each([
  ['exit', 'worker-died'],
  ['hoard', 'out-of-memory'],
  ['refuse', 'refused'],
])('a thread told to %s fails the map as %s, and the pool works afterwards', async (behaviour, code) => {
  const { map, expectWorking } = twoThreads();
  expect((await refusal(() => map(behaviour))).code).toBe(code);
  await expectWorking();
});

test('a bug on either thread is thrown as itself, and the pool works afterwards', async () => {
  const { map, expectWorking } = twoThreads();
  await expect(map('throw')).rejects.toThrow("reading 'missing'");
  await expectWorking();
  await expect(map('answer', () => Promise.reject(new Error('on this thread')))).rejects.toThrow('on this thread');
  await expectWorking();
});

test('a cancel reaches the other thread, and stops only the runtimes handed out before it', async () => {
  const { pool, map, expectWorking, cancel } = twoThreads();
  const earlier = pool.runtime();
  expect((await refusal(() => map('await-cancel', cancel))).code).toBe('cancelled');
  expect((await refusal(() => earlier.map({ name: 'scripted', run: () => 1 }, [null]))).code).toBe('cancelled');
  await expectWorking();
});

test('after a failure no further input is started', async () => {
  const run = vi.fn(() => Promise.reject(new Error('first')));
  const runtime = createPool({ threads: 1 }).runtime();
  await expect(runtime.map({ name: 'failing', run }, [1, 2, 3])).rejects.toThrow('first');
  expect(run).toHaveBeenCalledOnce();
});

test('work set aside on a thread that dies is refused when it is asked for, and the pool works afterwards', async () => {
  const { pool, expectWorking } = twoThreads();
  const started = sharedInts(1);
  const output = pool.runtime().aside({ name: 'scripted', run: () => 'here' }, { behaviour: 'exit', started });
  await untilStarted(started);
  expect((await refusal(output)).code).toBe('worker-died');
  await expectWorking();
});
