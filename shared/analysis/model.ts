import type * as z from 'zod';
import { addedByTasks } from '../specs/catalogue';
import * as models from '../specs/models';
import { inOrder, unionOf } from '../specs/option';

const supplied = { ...models.supplied, options: { ...models.supplied.options, ...addedByTasks('model') } };

export const modelSchema = unionOf(inOrder({ ...models, supplied }));

export type Model = z.output<typeof modelSchema>;
export type ModelOf<Kind extends Model['kind']> = Extract<Model, { kind: Kind }>;
