export { asGiven as 'as-given' } from './as-given';
export { auto } from './auto';
export { cqr } from './cqr';
export { cvPlus as 'cv+' } from './cv-plus';
export { jackknifePlus as 'jackknife+' } from './jackknife-plus';
export { split } from './split';
