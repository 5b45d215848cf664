import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { withJoinFiles } from '#shared/analysis/join';
import type { FileRef } from '#shared/bridge';
import { refuse } from '#shared/problem';
import type { Job } from '#shared/session';

export type FileKind = 'table' | 'analysis' | 'calibration' | 'chart' | 'folder';

interface Grant {
  path: string;
  kind: FileKind;
}

/** The files that the user has pointed at. The page knows each by a random handle, good for one kind of use. */
export class Handles {
  readonly #grants = new Map<string, Grant>();

  grant(path: string, kind: FileKind): FileRef {
    const known = [...this.#grants].find(([, grant]) => grant.path === path && grant.kind === kind);
    const handle = known?.[0] ?? randomUUID();
    this.#grants.set(handle, { path, kind });
    // A drive's root has no name but its path.
    return { handle, name: basename(path) || path };
  }

  pathOf({ handle }: FileRef, ...kinds: FileKind[]): string {
    const grant = this.#grants.get(handle);
    if (grant && kinds.includes(grant.kind)) return grant.path;
    return refuse({
      code: 'unknown-file',
      message: 'That file was not opened for this use.',
      remedy: 'Choose it with File → Open, or drop it on the window.',
    });
  }

  allPaths(kind: FileKind): string[] {
    return [...this.#grants.values()].filter((grant) => grant.kind === kind).map(({ path }) => path);
  }

  grantJob(job: Job<string>): Job<FileRef> {
    return withTables(job, (path) => this.grant(path, 'table'));
  }

  resolveJob(job: Job<FileRef>): Job<string> {
    return withTables(job, (file) => this.pathOf(file, 'table'));
  }
}

function withTables<From, To>(
  { data, newData, dataSha256, join, settings }: Job<From>,
  convert: (file: From) => To,
): Job<To> {
  return {
    data: convert(data),
    ...(newData !== undefined && { newData: convert(newData) }),
    ...(dataSha256 !== undefined && { dataSha256 }),
    ...(join && { join: withJoinFiles(join, convert) }),
    settings,
  };
}
