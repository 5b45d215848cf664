// Loaded into the measured command. VmHWM starts afresh with each program, where getrusage inherits the parent's peak.
import { readFileSync, writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) process.on('exit', () => writeSync(2, readFileSync('/proc/self/status', 'utf8')));
