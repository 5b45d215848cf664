export { classification } from './classification';
export { outliers } from './outliers';
export { regression } from './regression';
