import { type Random, randomStream } from '#electron/engine/stats/random';
import type { AnalysisFile } from '#shared/analysis/schema';
import { chestPainVisit } from './chest-pain';
import { clinicPatient } from './clinic';
import type { SampleRow } from './draws';
import { emergencyVisit } from './emergency';
import { bloodPanel } from './laboratory';

const SEED = 1;
const COHORT_ROWS = 6000;

function draw(
  name: string,
  count: number,
  row: (random: Random, index: number) => SampleRow,
  first: number = 0,
): SampleRow[] {
  const random = randomStream(SEED, 'sample', name);
  return Array.from({ length: count }, (_, index) => row(random, first + index));
}

function csv(rows: SampleRow[], ...leftOut: string[]): string {
  const names = Object.keys(rows[0]).filter((name) => !leftOut.includes(name));
  return [names, ...rows.map((row) => names.map((name) => row[name]))].map((cells) => `${cells.join(',')}\n`).join('');
}

function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

function report(title: string, purpose: string): AnalysisFile['report'] {
  return { title: `${title} (synthetic data)`, purpose: `${purpose} The data is synthetic: no row is a real person.` };
}

const ANALYSES: Record<string, AnalysisFile> = {
  'vendor.json': {
    version: 1,
    task: 'regression',
    data: 'synthetic-vendor.csv',
    target: 'hba1c',
    model: { kind: 'supplied', prediction: 'vendor_prediction' },
    groups: ['diabetes', 'sex'],
    balance: 'none',
    report: report(
      "A vendor's HbA1c model",
      "Are intervals around the vendor's predictions as reliable for every group?",
    ),
  },
  'cohort.json': {
    version: 1,
    task: 'regression',
    data: 'synthetic-cohort.csv',
    target: 'hba1c',
    decisionThreshold: 6.5,
    model: { kind: 'boosting' },
    u: { kind: 'none' },
    groups: ['diabetes'],
    balance: 'groups',
    report: report(
      'HbA1c from routine measurements',
      'Intervals for HbA1c that are as reliable with diabetes as without.',
    ),
  },
  'sets.json': {
    version: 1,
    task: 'classification',
    data: 'synthetic-emergency.csv',
    target: 'destination',
    model: { kind: 'boosting' },
    groups: ['sex'],
    balance: 'classes',
    report: report(
      'Where emergency patients go next',
      'Sets of likely destinations that do not overlook intensive care.',
    ),
  },
  'outliers.json': {
    version: 1,
    task: 'outliers',
    data: 'synthetic-blood-panels.csv',
    target: 'status',
    outlierValue: 'abnormal',
    features: ['sodium', 'potassium', 'creatinine', 'haemoglobin', 'white_cells'],
    model: { kind: 'knn' },
    alpha: 0.05,
    groups: ['laboratory'],
    balance: 'groups',
    report: report(
      'Abnormal blood panels',
      'Flags for abnormal panels, with the same false-alarm rate in each laboratory.',
    ),
  },
  'risk.json': {
    version: 1,
    task: 'risk',
    data: 'synthetic-chest-pain.csv',
    target: 'heart_attack',
    event: 'yes',
    model: { kind: 'supplied', prediction: 'predicted_risk' },
    method: { kind: 'as-given', cutoff: 0.15 },
    groups: ['sex', 'site'],
    report: report(
      'A risk model for chest pain',
      'Does its cut-off miss more heart attacks in some groups than in others?',
    ),
  },
};

const SAMPLES = [
  {
    id: 'vendor',
    title: "Audit a vendor's model",
    description: 'Synthetic HbA1c predictions that look sound overall. Do they hold for patients with diabetes?',
    analysis: 'vendor.json',
  },
  {
    id: 'cohort',
    title: 'Intervals with no model of your own',
    description: 'Fit a model to a synthetic clinic, and get intervals that are as reliable in each group.',
    analysis: 'cohort.json',
  },
  {
    id: 'sets',
    title: 'Sets of likely classes',
    description: 'Home, ward or intensive care for synthetic emergency visits, without overlooking the rare class.',
    analysis: 'sets.json',
  },
  {
    id: 'outliers',
    title: 'Flag abnormal records',
    description: 'Screen synthetic blood panels, with a known false-alarm rate in each laboratory.',
    analysis: 'outliers.json',
  },
  {
    id: 'risk',
    title: 'Does a cut-off serve every group?',
    description:
      'A model gives each synthetic patient a risk of heart attack. See whom it misses, and find a safe cut-off.',
    analysis: 'risk.json',
  },
  {
    id: 'apply',
    title: 'Apply a saved calibration',
    description: "Give next month's synthetic patients intervals from the clinic's calibration.",
    analysis: 'cohort.json',
    applyTo: 'synthetic-next-month.csv',
  },
];

/** Every file of resources/samples, by name. */
export function sampleFiles(): Record<string, string> {
  const clinic = draw('clinic', COHORT_ROWS, clinicPatient);
  return {
    'samples.json': json(SAMPLES),
    ...Object.fromEntries(Object.entries(ANALYSES).map(([name, analysis]) => [name, json(analysis)])),
    'synthetic-vendor.csv': csv(clinic),
    'synthetic-cohort.csv': csv(clinic, 'vendor_prediction'),
    'synthetic-next-month.csv': csv(draw('next-month', 400, clinicPatient, COHORT_ROWS), 'vendor_prediction', 'hba1c'),
    'synthetic-emergency.csv': csv(draw('emergency', 6000, emergencyVisit)),
    'synthetic-chest-pain.csv': csv(draw('chest-pain', 6000, chestPainVisit)),
    'synthetic-blood-panels.csv': csv(draw('laboratory', 6000, bloodPanel)),
  };
}
