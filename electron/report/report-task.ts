import type { ParallelTask } from '../engine/runtime';
import type { ReportInput } from './report-input';

/** The chart library is large, so only a thread that writes a report loads it. With no input, it does no more. */
export const reportTask: ParallelTask<ReportInput | undefined, string> = {
  name: 'report',
  async run(input) {
    const { reportHtml } = await import('./report-html');
    return input ? reportHtml(input) : '';
  },
};
