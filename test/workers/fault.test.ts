import { expect, test, vi } from 'vitest';
import { survive } from '#electron/workers/fault';
import { CANCELLED, refuse } from '#shared/problem';

test('a refusal is answered as it is, and not logged', async () => {
  const report = vi.fn();
  expect(await survive('run', () => refuse(CANCELLED), report)).toEqual({ ok: false, problem: CANCELLED });
  expect(report).not.toHaveBeenCalled();
});

test.each([new TypeError('no level "Smith"'), new Error('bad cell\n    at Smith (ward 4)'), 'Smith'])(
  'a bug is answered as one, and its log holds nothing of its message (%#)',
  async (thrown) => {
    const report = vi.fn();
    expect(await survive('run', () => Promise.reject(thrown), report)).toMatchObject({ problem: { code: 'bug' } });
    expect(report).toHaveBeenCalledOnce();
    expect(JSON.stringify(report.mock.calls)).not.toContain('Smith');
  },
);

test('the log says where a bug arose', async () => {
  const report = vi.fn();
  await survive('run', () => Promise.reject(new RangeError('x')), report);
  expect(report.mock.calls[0][0]).toMatchObject({ during: 'run', kind: 'RangeError' });
  expect(report.mock.calls[0][0].frames[0]).toContain('fault.test.ts');
});

test('an array too large to allocate is a lack of memory, not a bug', async () => {
  const outcome = await survive('run', () => new ArrayBuffer(2 ** 52), vi.fn());
  expect(outcome).toMatchObject({ problem: { code: 'out-of-memory' } });
});
