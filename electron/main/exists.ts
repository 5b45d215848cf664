import { access } from 'node:fs/promises';

/** Never blocks: a path may be on a network drive that is slow to say it has gone. */
export function exists(path: string): Promise<boolean> {
  return access(path).then(
    () => true,
    () => false,
  );
}
