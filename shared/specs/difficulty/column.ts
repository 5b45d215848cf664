import { columnName } from '../../analysis/fields';
import { option } from '../option';
import { ANY_U } from '../phrases';
import type { DifficultySpec } from '../spec';

export const column = {
  position: 2,
  label: 'From a column',
  sentence: "Takes each row's difficulty from the file, such as a vendor's standard error.",
  guarantee: ANY_U,
  formula: 'The value in a column of the file. It must be above zero, unless a floor is set.',
  source: 'file',
  options: {
    column: option(columnName, {
      label: 'Column that holds u',
      columns: ['number'],
      main: true,
      likely: ({ name }) => /(^|[^a-z])(u|sd|se|std|stdev|sigma|error|uncertainty|spread)([^a-z]|$)/i.test(name),
    }),
  },
} satisfies DifficultySpec;
