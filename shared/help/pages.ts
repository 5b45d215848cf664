import { CHOOSING } from './choosing';
import { GUARANTEES } from './guarantees';
import { RESULTS } from './results';
import { SMALL_GROUPS } from './small-groups';
import { APP_STEPS } from './steps';
import { TERMS } from './terms';
import type { HelpPage } from './topic';

/** The built-in help. Each page is also written to docs/, under its id. */
export const HELP_PAGES: HelpPage[] = [APP_STEPS, TERMS, RESULTS, SMALL_GROUPS, GUARANTEES, CHOOSING];
