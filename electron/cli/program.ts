import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { type ImportOptions, importSchema } from '#shared/analysis/import';
import { parseWith } from '#shared/analysis/parse';
import { PERIODS } from '#shared/calendar';
import { type Problem, problemOf } from '#shared/problem';
import { readTypedNumber } from '#shared/typed-number';
import { APP_VERSION } from '#shared/version';
import { applyCommand, type MonitorFlags } from './apply-command';
import { EXIT } from './deliver';
import { inspectCommand } from './inspect-command';
import type { OutputFlags } from './output-flags';
import { runCommand } from './run-command';
import { tell, tellProblem } from './terminal';
import type { VerifyFlags } from './verify-command';

function wholeNumber(most: number): (text: string) => number {
  return (text) => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };
}

/** Gathers `name=value` words into an object. It splits at the last `=`, since a name may contain one. */
function pairs(read: (text: string) => unknown): (text: string, earlier?: object) => object {
  return (text, earlier) => {
    const [, name, value] = /^(.+)=([^=]+)$/s.exec(text) ?? [];
    if (name === undefined) throw new InvalidArgumentError('Write it as name=value.');
    return { ...earlier, [name]: read(value) };
  };
}

function numberOf(text: string): number {
  const { value, refusal } = readTypedNumber(text, '.');
  if (value === undefined) throw new InvalidArgumentError(refusal);
  return value;
}

function withOutputFlags(command: Command): Command {
  return command
    .requiredOption('--out <dir>', 'the folder for the results')
    .option('--pdf', 'also write report.pdf')
    .option('--xlsx', 'also write results.xlsx, with a sheet for each CSV file')
    .option('--threads <n>', 'the most threads to use; results do not depend on it', wholeNumber(256))
    .option('--semicolons', 'write CSV with semicolons and decimal commas')
    .option('--excel', 'write unbounded ends in CSV as −∞ and ∞, since Excel takes -Inf for a formula')
    .option(
      '--fail-on-undercoverage',
      'exit with status 3 if a group is under-covered or below target, or on an alarm',
    );
}

/** An analysis file has `import` for these; a table named on the command line has only flags. */
function withImportFlags(command: Command): Command {
  return command
    .option('--delimiter <character>', 'import.delimiter: the separator')
    .addOption(new Option('--decimal <mark>', 'import.decimal: the decimal mark').choices(['.', ',']))
    .option('--encoding <name>', 'import.encoding, such as windows-1250')
    .option('--header-row <line>', 'import.headerRow: the line of the column names', wholeNumber(10_000))
    .option('--missing <marks...>', 'import.missing: further marks that mean "missing"')
    .option('--not-missing <marks...>', 'import.notMissing: marks, such as NA, that are a level')
    .option('--unreadable-as-missing <columns...>', 'import.unreadableAsMissing: columns whose stray words are gaps')
    .option(
      '--word-values <word=number...>',
      'import.wordValues: what a word among numbers stands for',
      pairs(numberOf),
    )
    .option('--types <column=type...>', 'import.types: number, category or date', pairs(String))
    .option('--keep-all-rows', 'import.keepAllRows: skip no row of units, totals or notes')
    .option('--row-names', 'import.rowNames: each row starts with a name that the header leaves out')
    .option('--no-row-names', 'import.rowNames: no row does')
    .addOption(new Option('--date-order <order>', 'import.dateOrder').choices(['day-first', 'month-first']))
    .option('--sheet <name>', 'import.sheet: the sheet of an .xlsx file');
}

function importOptions(flags: object): ImportOptions {
  return parseWith(
    importSchema,
    Object.fromEntries(Object.entries(flags).filter(([key]) => key in importSchema.shape)),
  );
}

/** Rewrites `import.headerRow` in a remedy as `--header-row`, for the commands that take no analysis file. */
function inFlags({ key: _key, ...problem }: Problem): Problem {
  const flagOf = (_: string, name: string): string => `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
  return { ...problem, remedy: problem.remedy.replace(/\bimport\.(\w+)/g, flagOf) };
}

async function finish(status: Promise<number>): Promise<void> {
  process.exitCode = await status;
}

const program = new Command('equicover')
  .description('Conformal prediction intervals, sets and outlier flags from a table, audited by group.')
  .version(APP_VERSION)
  .exitOverride();

withOutputFlags(program.command('run'))
  .description('run an analysis file')
  .argument('<analysis>', 'the analysis file (.json)')
  .option('--save-model <file>', 'save the calibration, for "equicover apply"')
  .action((path: string, flags: OutputFlags) => finish(runCommand(path, flags)));

withImportFlags(withOutputFlags(program.command('apply')))
  .description('answer for new rows from a saved calibration, and audit those that have outcomes')
  .argument('<model>', 'the saved calibration')
  .argument('<data...>', 'the new table, or several to stack by column name')
  .option(
    '--join <files...>',
    'files like the one that was joined for the calibration; write 2=FILE for its second join',
  )
  .option('--monitor <column>', 'audit the rows period by period, by this column of dates, with an alarm')
  .option('--no-monitor', 'ignore the monitor that was saved with the calibration')
  .addOption(new Option('--period <period>', 'the period for --monitor; month by default').choices(PERIODS))
  .action((model: string, data: string[], flags: OutputFlags & MonitorFlags) =>
    finish(applyCommand(model, data, flags, importOptions(flags))),
  );

withImportFlags(program.command('inspect'))
  .description('show how a table is read')
  .argument('<data>', 'the table')
  .option('--json', 'print JSON')
  .action((data: string, flags: { json?: boolean }) =>
    finish(inspectCommand(data, flags.json ?? false, importOptions(flags))),
  );

program
  .command('verify')
  .description('run the cases with known answers, and write a dated page of expected against found')
  .option('--out <dir>', 'the folder for the page', '.')
  .option('--pdf', 'also write it as a PDF')
  .action(async (flags: VerifyFlags) => finish((await import('./verify-command')).verifyCommand(flags)));

program
  .command('open')
  .description('open the app, as "equicover" alone does')
  .argument('[file]', 'a table, an analysis file or a saved calibration')
  .action(async (file?: string) => finish((await import('./electron-process')).openApp(file ? [file] : [])));

export function reportFailure(thrown: unknown, words: string[]): void {
  const problem = problemOf(thrown);
  if (thrown instanceof CommanderError) {
    process.exitCode = thrown.exitCode === 0 ? EXIT.done : EXIT.badInput;
  } else if (problem) {
    tellProblem(words[0] === 'run' ? problem : inFlags(problem));
    process.exitCode = EXIT.badInput;
  } else {
    tell(
      'equicover: this is a bug in Equicover, not a fault in your files.',
      String((thrown as Error).stack ?? thrown),
    );
    process.exitCode = EXIT.bug;
  }
}

/** Does what the words after `equicover` ask, and leaves the status in `process.exitCode`. */
export async function runProgram(words: string[]): Promise<void> {
  // It is not an error if the program reading the output, such as `head`, closes the pipe early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  await program
    .parseAsync(words.length > 0 ? words : ['open'], { from: 'user' })
    .catch((thrown: unknown) => reportFailure(thrown, words));
}
