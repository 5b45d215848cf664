import { isAutomatic, needsFit } from '#shared/analysis/needs-fit';
import type { Analysis } from '#shared/analysis/schema';
import { refuse } from '#shared/problem';
import type { Partition } from '../data/cohort';
import type { Encoding } from '../data/encoding';
import type { FitInput, FitSettings, Fitted, Predictions, RowRoles } from '../methods/method';
import { methodOf } from '../methods/methods';
import type { Runtime } from '../runtime';
import type { SearchSettings, Selection } from '../selection/candidate';
import { type InputSettings, trainingOf } from '../tasks/read-inputs';
import { taskOf } from '../tasks/tasks';

/** What was fitted, and what it says of the test rows. */
export interface Fit extends Fitted {
  roles: RowRoles;
  features: Encoding[];
  test: Predictions;
}

type FitStageInputs = Pick<FitInput, 'partition' | 'grouping'>;

/** Refuses a split that leaves too few rows to fit or to calibrate on. */
export function requireRows(partition: Partition, analysis: Analysis): void {
  const method = methodOf(analysis);
  const { fitted, scored } = method.roles(partition, isAutomatic(analysis));
  const trained = isAutomatic(analysis) ? partition.parts.train : fitted;
  const byColumn = analysis.split.kind === 'column';
  const place = { key: 'split', file: partition.table.file };
  if (needsFit(analysis) && trained.length < 2) refuse('too-few-rows/train', { rows: trained.length, byColumn }, place);
  if (method.calibrates && scored.length === 0) refuse('too-few-rows/calibration', { byColumn }, place);
}

/** Settles every `auto`, on train rows alone. */
export function choose(
  settings: InputSettings & SearchSettings,
  { partition }: { partition: Partition },
  runtime: Runtime,
): Promise<Selection> {
  const { train } = partition.parts;
  return taskOf(settings).choose(settings, trainingOf(partition, train, settings)[0], train, runtime);
}

function fitInput(settings: FitSettings, { partition, grouping }: FitStageInputs): FitInput & { features: Encoding[] } {
  const roles = methodOf(settings).roles(partition, settings.automatic);
  const [training, features] = trainingOf(partition, roles.fitted, settings);
  return { settings, partition, grouping, roles, training, features };
}

export async function fit(settings: FitSettings, inputs: FitStageInputs, runtime: Runtime): Promise<Fit> {
  const method = methodOf(settings);
  const input = fitInput(settings, inputs);
  runtime.progress('Fitting', 0);
  const fitted = await method.fit(input, runtime);
  const asked = {
    task: settings.task,
    predictor: fitted.predictor,
    inputs: input.training,
    rows: inputs.partition.parts.test,
  };
  return { ...fitted, roles: input.roles, features: input.features, test: await method.predict(asked, runtime) };
}

export async function estimateFit(
  settings: FitSettings,
  inputs: FitStageInputs,
  runtime: Runtime,
): Promise<number | undefined> {
  return methodOf(settings).timing?.estimate(fitInput(settings, inputs), runtime);
}
