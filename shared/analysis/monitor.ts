import * as z from 'zod';
import { PERIODS } from '../calendar';
import { columnName } from './fields';

export const monitorSchema = z
  .strictObject({
    column: columnName.describe('The date of each row.'),
    period: z.enum(PERIODS),
  })
  .describe('Audits the rows period by period, with an alarm that stays valid however often it is looked at.');

export type Monitor = z.output<typeof monitorSchema>;
