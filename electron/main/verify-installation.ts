import { shell } from 'electron';
import { resourcePath } from '../io/app-folder';
import { writeFiles } from '../io/write-files';
import { pageName, verificationPage } from '../verification/page';
import { headlineOf, ON_FAILURE, type Verification, verify } from '../verification/verify';
import { survive } from '../workers/fault';
import type { Context } from './context';
import { logFault } from './log';
import { printPdf } from './print-pdf';

async function verifyAside({ startSpareSession }: Context): Promise<Verification> {
  const session = startSpareSession();
  try {
    return await verify(
      {
        run: (job) => session.call('run', job),
        apply: (request) => session.call('apply', request),
        exportResults: (request) => session.call('exportResults', request),
      },
      resourcePath('verification'),
    );
  } finally {
    session.close();
  }
}

async function verifyAndSave(context: Context): Promise<void> {
  const { dialogs } = context;
  const purpose =
    'Equicover runs built-in cases of every task, checks the results against known answers, and saves a dated PDF of the outcome. Your data is not used. Next, choose where to save it.';
  if (!(await dialogs.confirm('Verify this installation?', purpose))) return;
  const filter = { name: 'PDF documents', extensions: ['pdf'] };
  const path = await dialogs.savePath('Save the record of the verification', pageName(new Date()), filter);
  if (!path) return;
  const verification = await verifyAside(context);
  await writeFiles([{ path, content: await printPdf(verificationPage(verification)) }], []);
  const { passed } = verification;
  const detail = `${passed ? '' : `${ON_FAILURE}\n\n`}The record is in ${path}`;
  if (await dialogs.offerToOpen(passed ? 'info' : 'error', headlineOf(verification), detail)) void shell.openPath(path);
}

/** Help → Verify This Installation. The results on screen are left alone. */
export async function verifyInstallation(context: Context): Promise<void> {
  const outcome = await survive('verifying', () => verifyAndSave(context), logFault);
  if (!outcome.ok) await context.dialogs.tell(outcome.problem.message, outcome.problem.remedy);
}
