import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { numberValue, readNumber } from '#electron/io/table/cells/number';
import { readTypedNumber, readTypedNumbers, writeTypedNumbers } from '#shared/typed-number';

const MARKS = ['.', ','] as const;

describe('a typed number', () => {
  test.each([
    ['40,5', 40.5],
    ['40.5', 40.5],
    [' −0,125 ', -0.125],
    [',5', 0.5],
    ['1 234,5', 1234.5],
    ['1.234,5', 1234.5],
    ['1,234.5', 1234.5],
    ['1’234', 1234],
    ['1,000,000', 1e6],
    ['1,5e-3', 0.0015],
    ['４０．５', 40.5],
  ])('%j is %d, whatever the table’s decimal mark', (text, value) => {
    for (const mark of MARKS) expect(readTypedNumber(text, mark)).toEqual({ value });
  });

  test.each(['', '-', '.', 'e5', '4,0,5', '1.2.3', '40 5', '0x10', 'Infinity', '1e999', '5 mg'])(
    '%j is refused',
    (text) => expect(readTypedNumber(text, '.').refusal).toMatch(/not a number/),
  );

  test('with two readings, it follows the table or a whole-number box, or is refused with both', () => {
    expect(readTypedNumber('1.250', '.')).toEqual({ value: 1.25 });
    expect(readTypedNumber('1,250', ',')).toEqual({ value: 1.25 });
    expect(readTypedNumber('1,250', '.').refusal).toMatch(/1250 or 1\.25\./);
    expect(readTypedNumber('1.255', ',').refusal).toMatch(/1255 or 1,255\./);
    expect(readTypedNumber('1.000', '.', true)).toEqual({ value: 1000 });
  });

  test('is never read otherwise than the same cell of a file', () => {
    const texts = fc.string({ unit: fc.constantFrom(...'0112359.,-e '), minLength: 1, maxLength: 9 });
    fc.assert(
      fc.property(texts, fc.constantFrom(...MARKS), (text, mark) => {
        const { value } = readTypedNumber(text, mark);
        const cell = readNumber(text.trim());
        if (value === undefined || !cell) return;
        expect(value).toBe(numberValue(cell, cell.bare[mark] ? mark : mark === '.' ? ',' : '.', false) + 0);
      }),
      { seed: 1, numRuns: 5000 },
    );
  });
});

describe('a typed list', () => {
  test.each([
    ['45,5; 70,5', [45.5, 70.5]],
    ['45,5;70,5', [45.5, 70.5]],
    ['45,5;', [45.5]],
    ['40, 65.5; 80', [40, 65.5, 80]],
    ['40 65', [40, 65]],
    ['40,65,80', [40, 65, 80]],
    ['5.7,6.5', [5.7, 6.5]],
    ['1 500; 2 500', [1500, 2500]],
    ['-5, 0,', [-5, 0]],
    ['', []],
  ])('%j is %j', (text, value) => {
    for (const mark of MARKS) expect(readTypedNumbers(text, mark)).toEqual({ value });
  });

  test.each(['45,5', '45,5, 70,5', '45,5 70,5'])('%j needs a table with decimal commas', (text) => {
    expect(readTypedNumbers(text, ',').value).toContain(45.5);
    expect(readTypedNumbers(text, '.').refusal).toMatch(/one number or several/);
  });

  test.each(['45,5,70,5', '1 500', '100,200,300', '1,000; 2,000', '10,000, 20,000', '40, old'])(
    '%j is refused',
    (text) => expect(readTypedNumbers(text, '.').refusal).toBeTruthy(),
  );

  test('reads back as it is shown', () => {
    const value = fc.oneof(
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      fc.integer({ min: -2e6, max: 2e6 }).map((thousandths) => thousandths / 1000),
    );
    fc.assert(
      fc.property(fc.array(value.map((each) => each + 0)), fc.constantFrom(...MARKS), (values, mark) => {
        expect(readTypedNumbers(writeTypedNumbers(values, mark), mark)).toEqual({ value: values });
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
