import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { describeTable } from '#electron/io/table/describe-table';
import { load, refusal, valuesOf } from '../../support/files';

const CLEAN = { city: ['Genève', 'Cœur d’€', 'Genève'], dose: [1.5, 20, -0.25] };
const LINES = ['city,dose', 'Genève,1.5', 'Cœur d’€,20', 'Genève,-0.25'];
const TEXT = `${LINES.join('\n')}\n`;
const codes = ({ notices }) => notices.map(({ code }) => code);
const lines = (count, line) => Array.from({ length: count }, (_, row) => line(row)).join('\n');

describe('a file as people save it reads as a clean one', () => {
  const windows1252 = Buffer.from(TEXT.replace('œ', '\x9c').replace('’', '\x92').replace('€', '\x80'), 'latin1');
  test.each([
    ['no last line end', LINES.join('\n')],
    ['CRLF', LINES.join('\r\n')],
    ['CR', LINES.join('\r')],
    ['mixed line ends', `${LINES[0]}\r\n${LINES[1]}\r${LINES[2]}\n${LINES[3]}\r\r\n`],
    ['a DOS end-of-file mark', `${TEXT}\x1a`],
    ['a byte order mark', `\ufeff${TEXT}`],
    ['UTF-16LE', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
    ['Windows-1252', windows1252],
    ['tabs', TEXT.replaceAll(',', '\t')],
    ['pipes', TEXT.replaceAll(',', '|')],
    ['semicolons and decimal commas', TEXT.replaceAll(',', ';').replaceAll('.', ',')],
    ['a sep= line', `sep=^\r\n${TEXT.replaceAll(',', '^')}`],
    ['spaces, as from write.table', '"city" "dose"\n"Genève" 1.5\n"Cœur d’€" 20\n"Genève" -0.25\n'],
    ['padding', TEXT.replaceAll(',', ' ,  ')],
    ['padding before quotes', '"city", "dose"\n "Genève" , "1.5"\n"Cœur d’€",\t"20" \r\n"Genève", -0.25'],
    ['quoted decimal commas', 'city,dose\nGenève,"1,5"\nCœur d’€,20\nGenève,"-0,25"'],
    ['other spellings of a level', TEXT.replace('Genève,-', ' GENE\u0300VE,-')],
  ])('%s', async (_, content) => {
    expect(valuesOf(await load(content))).toEqual(CLEAN);
  });

  test.each([
    ['a title', `Doses, by city\n\n${TEXT}`, 'title-skipped'],
    ['a padded title', `Doses,\n,\n${TEXT}`, 'title-skipped'],
    ['comments', `# made today\n# by hand\n${TEXT}`, 'title-skipped'],
    ['blank rows', `\n\n${LINES.join('\n \n,\n"",""\n')}\n\n`, 'blank-rows'],
    ['a separator after each line', TEXT.replaceAll('\n', ',\n'), 'empty-columns'],
    ['a separator after the header only', TEXT.replace('\n', ',\n'), 'empty-columns'],
    ['a separator after each row', `${LINES[0]}\n${LINES.slice(1).join(',\n')},`, 'trailing-separator'],
    ['an empty first column', LINES.map((line) => `,${line}`).join('\n'), 'empty-columns'],
    ['a row of units', TEXT.replace('\n', '\n,mg/dL\n'), 'units-row'],
    ['a unit for each 100 g', TEXT.replace('\n', '\n,mg/100g\n'), 'units-row'],
    ['rows of totals', `${TEXT}Total,21.25\nMean,7.08\n`, 'totals-row'],
  ])('%s, with a notice', async (_, content, code) => {
    const loaded = await load(content);
    expect(valuesOf(loaded)).toEqual(CLEAN);
    expect(codes(loaded)).toContain(code);
  });

  test.each([
    ['commas in every name and number', 'a, kg;b, cm\n1,5;2,5\n3,5;4,5', ';'],
    ['commas in titles', 'Made, today\nBy, us\nFor, you\na;b\n1,5;2,5\n3,5;4,5', ';'],
    ['a semicolon in every row but the header', 'a,b\nx;y,1\nz;w,2', ','],
    ['one column of decimal commas', 'y\n1,5\n2,25\n3', ';'],
    ['one column of words', 'home town\nNew York\nLos Angeles', ','],
  ])('the separator is found despite %s', async (_, content, delimiter) => {
    expect((await load(content)).dialect.delimiter).toBe(delimiter);
  });

  test('lines are those of the file, past titles, blank rows and cells that span lines', async () => {
    const loaded = await load('Title\n\na,b,c\n1,"x\r\n""y"", z",2\n\n3,5\'11",4');
    expect([...loaded.table.lines]).toEqual([4, 7]);
    expect(loaded.dialect.headerRow).toBe(3);
    expect(valuesOf(loaded).b).toEqual(['x\r\n"y", z', '5\'11"']);
  });

  test('the hash is that of the bytes on disk', async () => {
    const content = 'a,b\r1,2\r\r3,4';
    expect((await load(content)).sha256).toBe(createHash('sha256').update(content).digest('hex'));
  });
});

describe('names', () => {
  test.each([
    ['pandas', ',a,b\n0,5,6\n1,7,8'],
    ['write.csv', '"","a","b"\n"1",5,6\n"2",7,8'],
    ['write.table', '"a","b"\n"1",5,6\n"2",7,8'],
  ])('row names from %s are an id column, and nothing shifts', async (_, content) => {
    const loaded = await load(content);
    expect(valuesOf(loaded)).toMatchObject({ a: [5, 7], b: [6, 8] });
    expect(loaded.table.columns.map(({ idLike }) => idLike)).toEqual([true, undefined, undefined]);
  });

  test('a first row of words does not displace a header with a blank above row names', async () => {
    expect((await load(',site,crp\nr1,A,low\nr2,B,1\nr3,B,2')).table.rows).toBe(3);
  });

  test('duplicate, blank and awkward names are all kept apart', async () => {
    const { table } = await load('x,X ,x_2,,column_4,__proto__,"two\nlines"\n1,2,3,4,5,6,7');
    const names = ['x', 'X_3', 'x_2', 'column_4_2', 'column_4', '__proto__', 'two lines'];
    expect(table.columns.map(({ name }) => name)).toEqual(names);
  });

  test.each(['0,1,2\n1.5,2.5,3.5', 'site,2019,2020\nA,4,5\nB,6,7'])('counted names are names: %j', async (content) => {
    expect((await load(content)).dialect.headerRow).toBe(1);
  });

  test.each(['1.5,2.5\n3.5,4.5\n5,6', '39,NA,Male\n50,7,Male\n38,8,Female'])(
    'data in place of names is refused: %j',
    async (content) => {
      const problem = await refusal(load(content));
      expect(problem).toMatchObject({ code: 'no-header', line: 1 });
      expect((await load(content, problem.fixes![0].settings.import)).table.rows).toBe(2);
    },
  );
});

describe('numbers', () => {
  test.each([
    [
      ['0,435', '1 234,5', '1.234,5', '1\u202f000', '1,286', '2,5E3'],
      [0.435, 1234.5, 1234.5, 1000, 1.286, 2500],
    ],
    [
      ['1,234.5', '1,286', "1'000.5", '12,34,567', '.5', '5.', '+5'],
      [1234.5, 1286, 1000.5, 1234567, 0.5, 5, 5],
    ],
    [
      ['3.38e-005', '−2', '(4.5)', '4.50-', '７９．７'],
      [3.38e-5, -2, -4.5, -4.5, 79.7],
    ],
    [
      ['$1,337.00', '-$2.50', '$-3', '$(4.00)', '5'],
      [1337, -2.5, -3, -4, 5],
    ],
    [
      ['12%', '5.7 %'],
      [12, 5.7],
    ],
    [
      ['79.7 kg', '80kg'],
      [79.7, 80],
    ],
    [
      ['0.1234567890123456789', '123456789.123456789', '1.5', '05.5'],
      [0.12345678901234568, 123456789.12345679, 1.5, 5.5],
    ],
  ])('%j', async (cells, expected) => {
    const loaded = await load(`k\tx\n${cells.map((cell) => `a\t${cell}`).join('\n')}`);
    expect(valuesOf(loaded).x).toEqual(expected);
    expect(loaded.table.columns[1].question).toBeUndefined();
  });

  test('percentages are fractions on request, rounded once', async () => {
    expect(valuesOf(await load('p\n12%\n0.7%', { percentAsFraction: true })).p).toEqual([0.12, 0.007]);
  });

  test('one column settles the decimal mark of another', async () => {
    expect(valuesOf(await load('a;b\n1,286;0,5\n2,000;1')).a).toEqual([1.286, 2]);
    expect(valuesOf(await load('a;b\n1,286;0.5\n2,000;1')).a).toEqual([1286, 2000]);
    expect(valuesOf(await load('a,b\n1.286,1\n2.000,1')).a).toEqual([1.286, 2]);
  });

  test.each([
    'a;b\n1,286;1\n2,000;2',
    'a,b\n"1,286",1\n"2,000",2',
    'a;b\n1.286;1\n2.000;2',
    'a,b\n1.286,"1,2"\n2.000,"1,3"',
    'a;b;c;d\n1.286;1,2;1.2;1.2\n2.000;1,3;1.3;1.3',
  ])('when nothing settles it, both readings are offered: %j', async (content) => {
    const { question } = (await load(content)).table.columns[0];
    expect(question).toMatchObject({ code: 'ambiguous-decimal', key: 'import.decimal', line: 2, column: 'a' });
    const answers = await Promise.all(question!.fixes!.map(({ settings }) => load(content, settings.import)));
    expect(new Set(answers.map((loaded) => valuesOf(loaded).a[0]))).toEqual(new Set([1.286, 1286]));
    expect(answers.map(({ table }) => table.columns[0].question)).toEqual([undefined, undefined]);
  });

  test.each([
    ['1.5\n2.5\n3,5', 'mixed-decimal-marks', '"3,5" on line 4'],
    ['0.12\n0.5\n12%', 'mixed-units', '"12%" on line 4'],
    ['$1\n$2\n€3', 'mixed-units', '"€3" on line 4'],
    ['1\n2\n-Inf', 'words-among-numbers', '"-Inf" on line 4'],
    ['1\n2\n1e999', 'words-among-numbers', '"1e999" on line 4'],
    ['1\n2\n0x10', 'words-among-numbers', '"0x10" on line 4'],
    ['<1\n<1\n2', 'words-among-numbers', '"<1" on line 2'],
    [
      `${lines(30, (row) => row + 0.5)}\n${lines(70, () => 'not done')}`,
      'words-among-numbers',
      '"not done" on line 32',
    ],
  ])('%j is a question', async (cells, code, example) => {
    const { question } = (await load(`x\n${cells}`, { delimiter: ';' })).table.columns[0];
    expect(question).toMatchObject({ code, message: expect.stringContaining(example) });
  });

  test('words among numbers are shown as written, and become missing or levels only on request', async () => {
    const content = 'food;iron\na;0,5\nb;traces\nc;< 0,1\nd;2\ne;3';
    const loaded = await load(content, { delimiter: ';' });
    const { question } = loaded.table.columns[1];
    expect(question!.message).toContain('"traces" on line 3, "< 0,1" on line 4');
    expect(describeTable(loaded).preview[1]).toEqual(['b', 'traces']);
    const [asMissing, asLevels] = await Promise.all(
      question!.fixes!.map(({ settings }) => load(content, settings.import)),
    );
    expect(question!.fixes![0].settings.import!.delimiter).toBe(';');
    expect(valuesOf(asMissing).iron).toEqual([0.5, null, null, 2, 3]);
    expect(asMissing.table.columns[1].question).toBeUndefined();
    expect(codes(asMissing)).toContain('unreadable-as-missing');
    expect(valuesOf(asLevels).iron).toEqual(['0,5', 'traces', '< 0,1', '2', '3']);
  });
});

describe('missing values and labels', () => {
  const MARKS = ['', 'NA', 'N/A', 'NULL', '?', '#N/A', 'NaN', '.', '-', '#DIV/0!'];

  test('marks are missing among numbers, and only the first six among words', async () => {
    const loaded = await load(`k,x,t\n${MARKS.map((mark) => `a,${mark},${mark}`).join('\n')}\na,1,None\na,2,Na`);
    expect(valuesOf(loaded).x).toEqual([...MARKS.map(() => null), 1, 2]);
    expect(valuesOf(loaded).t).toEqual([...Array(6).fill(null), ...MARKS.slice(6), 'None', 'Na']);
    expect(codes(loaded)).toEqual(expect.arrayContaining(['missing-marks', 'missing-labels']));
  });

  test('the user’s marks are missing however they are spelled', async () => {
    const loaded = await load('x,t\n-999,a\n-999.0,Unknown\nrefused,b\n4,b', {
      missing: ['-999', 'unknown', 'Refused'],
    });
    expect(valuesOf(loaded)).toEqual({ x: [null, null, null, 4], t: ['a', null, 'b', 'b'] });
  });

  test('leading zeros and long ids stay as written', async () => {
    const loaded = await load('a,b\n007,1234567890123456789\n7,1234567890123456788');
    expect(valuesOf(loaded)).toEqual({ a: ['007', '7'], b: ['1234567890123456789', '1234567890123456788'] });
  });

  test('spellings of one label are one level, shown as the commonest, and levels are sorted', async () => {
    const { table } = await load(
      'a,b,c\n1,TRUE,6 months\n1.0,true,1 year\n1.0,true,1 year\n10,False,1 year\n2,true,1 year',
      { types: { A: 'category' } },
    );
    expect(table.columns).toMatchObject([
      { levels: ['1.0', '2', '10'] },
      { levels: ['False', 'true'] },
      { levels: ['1 year', '6 months'] },
    ]);
  });

  test('levels that differ by a full stop are kept apart, with a notice', async () => {
    expect(codes(await load('sex\nfemale\nFemale.\nmale'))).toEqual(['similar-levels']);
  });

  test('new rows take the types of the table that the model was fitted on', async () => {
    const like = [
      { name: 'Site', type: 'category' },
      { name: 'age', type: 'number' },
      { name: 'gone', type: 'date' },
    ];
    expect(valuesOf(await load('site,age\n12,07', { types: { gone: 'date' } }, like))).toEqual({
      site: ['12'],
      age: [7],
    });
  });
});

describe('dates', () => {
  test.each([
    ...[
      '2024-03-25',
      '2024/3/25',
      '25/03/2024',
      '3/25/2024',
      '25.03.24',
      '25-Mar-24',
      '25MAR2024',
      'March 25th, 2024',
      '25 mars 2024',
      '25. März 2024',
      'Mon, 25 Mar 2024',
    ].map((cell) => [cell, '2024-03-25']),
    ...['2024-03-25T14:30', '2024-03-25 15:30:00+01:00', '3/25/2024 2:30 PM', '25MAR2024:14:30:00'].map((cell) => [
      cell,
      '2024-03-25T14:30:00',
    ]),
  ])('%s', async (cell, iso) => {
    expect(valuesOf(await load(`k;when\na;${cell}`)).when).toEqual([iso]);
  });

  test('one date settles the order of the rest, and of other columns', async () => {
    expect(valuesOf(await load('a,b\n01/02/2024,03/04/2024\n01/13/2024,'))).toEqual({
      a: ['2024-01-02', '2024-01-13'],
      b: ['2024-03-04', null],
    });
  });

  test('when none does, both orders are offered', async () => {
    const content = 'k,when\na,01/02/2024';
    const { question } = (await load(content)).table.columns[1];
    expect(question).toMatchObject({ code: 'ambiguous-dates', key: 'import.dateOrder' });
    const answers = await Promise.all(question!.fixes!.map(({ settings }) => load(content, settings.import)));
    expect(answers.map((loaded) => valuesOf(loaded).when[0])).toEqual(['2024-02-01', '2024-01-02']);
  });

  test.each([
    ['13/01/2024\n01/13/2024', 'mixed-date-orders'],
    ['2023-02-28\n2023-02-29', 'words-among-dates'],
  ])('%j is a question', async (cells, code) => {
    expect((await load(`when\n${cells}`)).table.columns[0].question).toMatchObject({ code, line: 3 });
  });

  test('eight digits are a date only on request', async () => {
    expect(valuesOf(await load('d\n20240325')).d).toEqual([20240325]);
    expect(valuesOf(await load('d\n20240325', { types: { d: 'date' } })).d).toEqual(['2024-03-25']);
  });
});

describe('ids', () => {
  const isIdLike = async (name, cell) =>
    (await load(`k,${name}\n${lines(60, (row) => `a,${cell(row)}`)}`)).table.columns[1].idLike ?? false;

  test.each<[string, (row: number) => unknown, boolean]>([
    ['SEQN', (row) => 5000 + 3 * row, true],
    ['subject#', (row) => row % 4, true],
    ['patientID', (row) => `P${row >> 2}`, true],
    ['visit_id', (row) => row, true],
    ['X', (row) => row + 1, true],
    ['notes', (row) => `Seen on ward ${row}`, true],
    ['x', (row) => row + 1, false],
    ['cost', (row) => 1000 + row, false],
    ['site_id', (row) => row % 6, false],
    ['lipid', (row) => row, false],
    ['index', (row) => row / 7, false],
    ['case', (row) => row % 2, false],
  ])('%s', async (name, cell, expected) => {
    expect(await isIdLike(name, cell)).toBe(expected);
  });
});

describe('a long file is judged by every cell', () => {
  const ROWS = 60_000;
  const late = (row, cell, otherwise) => (row === ROWS - 7 ? cell : otherwise);

  test('one late cell changes a type, settles the decimal mark or raises a question', async () => {
    const body = lines(ROWS, (row) =>
      [
        row,
        late(row, '007', row % 9),
        late(row, '0,5', '1,286'),
        late(row, 'lost', 4),
        late(row, 'x', ''),
        `é${row % 3}`,
        `Ü${row}`,
      ].join(';'),
    );
    const loaded = await load(Buffer.from(`n;code;dose;lab;sparse;level;text\n${body}`, 'latin1'));
    const values = valuesOf(loaded);
    expect(loaded.table.columns.map(({ type }) => type).join()).toBe(
      'number,category,number,number,category,category,text',
    );
    expect(
      values.n.every(
        (value, row) => value === row && values.level[row] === `é${row % 3}` && values.text[row] === `Ü${row}`,
      ),
    ).toBe(true);
    expect([values.code[ROWS - 7], values.dose[0], values.sparse[ROWS - 7]]).toEqual(['007', 1.286, 'x']);
    expect(loaded.table.columns[3].question!.line).toBe(ROWS - 5);
  });

  test('text means the same in every piece', async () => {
    const body = lines(ROWS, (row) => `${row},${late(row, 'é', 'Ã©')},${'x'.repeat(20)}`);
    expect((await load(Buffer.from(`n,t,pad\n${body}`, 'latin1'))).table.columns[1]).toMatchObject({
      levels: ['Ã©', 'é'],
    });
  });
});

describe('overrides', () => {
  test('each guess can be overridden', async () => {
    const content = Buffer.from('"an open quote\nx\na:b\n\xe8:1.286', 'latin1');
    const loaded = await load(content, { headerRow: 3, delimiter: ':', decimal: ',', encoding: 'cp1250' });
    expect(valuesOf(loaded)).toEqual({ a: ['č'], b: [1286] });
    expect(loaded.dialect).toEqual({
      format: 'text',
      delimiter: ':',
      decimal: ',',
      encoding: 'windows-1250',
      headerRow: 3,
    });
    expect(valuesOf(await load(Buffer.from([97, 10, 0x93, 0xfa]), { encoding: 'shift_jis' }))).toEqual({ a: ['日'] });
  });

  test.each([
    [{ encoding: 'klingon' }, 'import.encoding'],
    [{ delimiter: '"' }, 'import.delimiter'],
    [{ headerRow: 40 }, 'import.headerRow'],
    [{ types: { doze: 'number' } }, 'import.types'],
  ])('%j is refused by its key', async (options, key) => {
    expect(await refusal(load(TEXT, options))).toMatchObject({ key });
  });
});

describe('what is no table is refused for what it is', () => {
  test.each([
    ['"a","b"\n\n"x",1\n"y",2\n', ';', ',', 1],
    ['a;b\n\nx;1\n"y";2\n', ',', ';', 4],
    ['sep=;\n"a"\t"b"\n"x"\t1\n', undefined, '\t', 2],
  ])('a wrong separator is blamed, and not the quotes: %j', async (content, delimiter, right, line) => {
    const problem = await refusal(load(content, { delimiter }));
    expect(problem).toMatchObject({ code: 'wrong-delimiter', key: 'import.delimiter', line, file: 'data.csv' });
    expect(problem.fixes![0].settings.import).toEqual({ delimiter: right });
    expect((await load(content, { delimiter: right })).table.columns).toHaveLength(2);
  });

  test('a quote that no separator closes is still blamed', async () => {
    expect(await refusal(load('a,b\n"x,1\ny,2\n', { delimiter: ';' }))).toMatchObject({ code: 'unclosed-quote' });
  });

  test.each([
    ['a,b,c\n1,2,3\n4,5\n6,7,8', 'short-row', 3],
    ['a,b,c\n1,2\n3,4', 'short-row', 2],
    ['a,b\n1,2\n3,4,5', 'long-row', 3],
    ['a,b\n1,NA,3,4\n5,6,7,8', 'long-row', 2],
    ['a,b\nx,2,3\nx,4,5', 'long-row', 2],
    ['a,b\n1,2\n3,"x\n4,5', 'unclosed-quote', 3],
    ['a,b\n1,"x\n2,"y"\n3,"z"', 'unclosed-quote', 2],
    ['a;b\n1,5;"x\n2,5;y\n3,5;z\n4,5;w', 'unclosed-quote', 2],
  ])('%j', async (content, code, line) => {
    expect(await refusal(load(content))).toMatchObject({ code, line, file: 'data.csv' });
  });

  test.each([
    ['', 'is empty'],
    ['\ufeff \n,,\n', 'is empty'],
    ['a,b\n', 'no rows'],
    ['%PDF-1.7\n', 'PDF'],
    [Buffer.from('\x89PNG\r\n', 'latin1'), 'PNG'],
    [Buffer.from('\xd0\xcf\x11\xe0', 'latin1'), '.xls'],
    ['[{"a": 1}]', 'JSON'],
    ['<!DOCTYPE html>', 'web page'],
    [Buffer.from(TEXT, 'utf16le'), 'UTF-16'],
  ])('%j', async (content, words) => {
    expect((await refusal(load(content))).message).toContain(words);
  });
});
