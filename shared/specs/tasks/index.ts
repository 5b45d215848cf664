export { classification } from './classification';
export { outliers } from './outliers';
export { regression } from './regression';
export { risk } from './risk';
