export { auto } from './auto';
export { average } from './average';
export { boosting } from './boosting';
export { forest } from './forest';
export { isolationForest as 'isolation-forest' } from './isolation-forest';
export { knn } from './knn';
export { linear } from './linear';
export { mahalanobis } from './mahalanobis';
export { supplied } from './supplied';
