import { withDefaults } from '#shared/analysis/complete';
import type { Settings } from '#shared/analysis/schema';
import type { FileRef } from '#shared/bridge';
import type { Source } from '#shared/results/summary';
import type { Job } from '#shared/session';

/** JSON that doesn't depend on the order of keys. */
export function canonical(value: unknown): string {
  return JSON.stringify(value ?? null, (_, part) =>
    part && typeof part === 'object' && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}

/** The joins as the user chose them. Their hashes are filled in, and are no edit of theirs. */
export function withoutHashes(joins: Job<FileRef>['join']): Job<FileRef>['join'] {
  return joins?.map(({ dataSha256: _hash, ...join }) => join);
}

/** Equal for two jobs that give the same results, apart from the settings in `ignored`. */
export function fingerprint(job: Job<FileRef>, ignored: readonly (keyof Settings)[] = []): string {
  const blanks = Object.fromEntries([...ignored, 'report'].map((key) => [key, undefined]));
  return canonical([
    job.data.handle,
    job.newData?.handle,
    withoutHashes(job.join),
    { ...withDefaults(job.settings), ...blanks },
  ]);
}

/** The hash that a run found in its table and in each joined file, by handle. */
export function hashesOf({ data, join = [] }: Job<FileRef>, { sha256, joins = [] }: Source): Map<string, string> {
  return new Map([[data.handle, sha256], ...joins.map((found, i) => [join[i].data.handle, found.sha256] as const)]);
}
