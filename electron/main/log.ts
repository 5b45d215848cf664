import { appendFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { app, shell } from 'electron';
import type { FaultReport } from '../workers/fault';

const MOST_BYTES = 500_000;

const logPath = (): string => join(app.getPath('userData'), 'faults.log');

export function logFault({ during, kind, frames }: FaultReport): void {
  const versions = `Equicover ${app.getVersion()}, Electron ${process.versions.electron}, ${process.platform}`;
  const entry = [`${new Date().toISOString()} ${kind} in ${during} (${versions})`, ...frames, ''].join('\n');
  process.stderr.write(entry);
  try {
    appendFileSync(logPath(), entry);
    if (statSync(logPath()).size > MOST_BYTES) renameSync(logPath(), `${logPath()}.old`);
  } catch {
    // Failing to write the log, as on a full disk, must not raise an error of its own.
  }
}

export function showLog(): void {
  appendFileSync(logPath(), '');
  shell.showItemInFolder(logPath());
}
