// Every estimator of u, under the kind that names it in an analysis.
export { column } from './column';
export { ensemble } from './ensemble';
export { entropy } from './entropy';
export { knn } from './knn';
export { likelihood } from './likelihood';
export { margin } from './margin';
export { none } from './none';
export { perturbation } from './perturbation';
export { quantileRange as 'quantile-range' } from './quantile-range';
export { slidingWindow as window } from './window';
