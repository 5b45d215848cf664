import { withDefaults } from '#shared/analysis/complete';
import type { Settings } from '#shared/analysis/schema';
import type { FileRef } from '#shared/bridge';
import type { Job } from '#shared/session';

/** JSON that doesn't depend on the order of keys. */
export function canonical(value: unknown): string {
  return JSON.stringify(value ?? null, (_, part) =>
    part && typeof part === 'object' && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}

/** Equal for two jobs that give the same results, apart from the settings in `ignored`. */
export function fingerprint(job: Job<FileRef>, ignored: readonly (keyof Settings)[] = []): string {
  const blanks = Object.fromEntries([...ignored, 'report'].map((key) => [key, undefined]));
  return canonical([job.data.handle, job.newData?.handle, { ...withDefaults(job.settings), ...blanks }]);
}
