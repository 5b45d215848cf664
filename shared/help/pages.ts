import { CHOOSING } from './choosing';
import { GUARANTEES } from './guarantees';
import type { HelpPage } from './topic';

/** The built-in help. Each page is also written to docs/, under its id. */
export const HELP_PAGES: HelpPage[] = [CHOOSING, GUARANTEES];
