import { join } from 'node:path';
import { withoutControls } from '#shared/format';
import { resourcePath } from '../io/app-folder';
import { type OutputFile, writeFiles } from '../io/write-files';
import { pageName, valuesText, verificationPage } from '../verification/page';
import { casePassed, type CaseResult, headlineOf, ON_FAILURE, verify } from '../verification/verify';
import { EXIT } from './deliver';
import { printPdf } from './electron-process';
import { tell } from './terminal';
import { withSession } from './with-session';

export interface VerifyFlags {
  out: string;
  pdf?: boolean;
}

function caseLines(result: CaseResult): string[] {
  const mismatches = result.checks
    .filter(({ passed }) => !passed)
    .map(
      ({ figure, expected, found }) =>
        `${figure}: expected ${valuesText(expected, false)}; found ${valuesText(found, false)}`,
    );
  return [
    `${casePassed(result) ? 'pass' : 'FAIL'}  ${result.title}`,
    ...(result.failure ? [result.failure] : mismatches).map((line) => `      ${line}`),
  ];
}

export async function verifyCommand({ out, pdf }: VerifyFlags): Promise<number> {
  const verification = await withSession(undefined, (session) => verify(session, resourcePath('verification')));
  const { cases, date, passed } = verification;
  const lines = [...cases.flatMap(caseLines), '', headlineOf(verification), ...(passed ? [] : [ON_FAILURE])];
  process.stdout.write(`${lines.map(withoutControls).join('\n')}\n`);

  const write = async (extension: string, content: OutputFile['content']): Promise<void> => {
    const path = join(out, `${pageName(date)}.${extension}`);
    await writeFiles([{ path, content }], []);
    tell(`Wrote ${path}`);
  };
  const page = verificationPage(verification);
  await write('html', page);
  if (pdf) await write('pdf', await printPdf(page));
  return passed ? EXIT.done : EXIT.mismatch;
}
