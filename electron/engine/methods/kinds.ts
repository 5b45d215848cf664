// Every method, under the kind that names it in an analysis.
export { asGiven as 'as-given' } from './as-given';
export { cqr } from './cqr';
export { cvPlus as 'cv+', jackknifePlus as 'jackknife+' } from './cross-conformal/cross-conformal';
export { split } from './split';
