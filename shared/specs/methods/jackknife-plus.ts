import { formatExactPercent } from '../../format';
import { formula, text } from '../../help/topic';
import type { MethodSpec } from '../spec';

export const jackknifePlus = {
  position: 4,
  label: 'Jackknife+',
  sentence: 'Fits one model for each row left out: thrifty with rows, but slow unless the model is linear.',
  guarantee: 'Coverage is at least 1 − 2α, and about 1 − α in practice.',
  calibration: 'cross',
  promise: (setup) => setup.task.promise(setup, formatExactPercent(Math.max(0, 1 - 2 * setup.analysis.alpha))),
  help: [
    text('Jackknife+ fits f₋ᵢ and u₋ᵢ without row i; CV+, without its fold:'),
    formula(
      'Rᵢ = |yᵢ − f₋ᵢ(xᵢ)| / u₋ᵢ(xᵢ)',
      'upper end = the k-th smallest of f₋ᵢ(x) + Rᵢ · u₋ᵢ(x)',
      'lower end = the k-th largest of f₋ᵢ(x) − Rᵢ · u₋ᵢ(x)',
    ),
  ],
} satisfies MethodSpec;
