import type { SessionHost } from '../workers/session-host';
import type { Dialogs } from './dialogs';
import type { Handles } from './handles';
import type { Profile } from './profile';

/** The parts of the running app that its calls work with. */
export interface Context {
  handles: Handles;
  profile: Profile;
  dialogs: Dialogs;
  session: SessionHost;
  /** For work that must leave the results on screen alone. The caller closes it. */
  startSpareSession(): SessionHost;
}
