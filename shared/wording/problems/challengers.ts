import { formatName } from '../../format';

/** A problem that arises with a challenger in the model's place. */
export function withChallenger(name: string, message: string): string {
  return `With the challenger "${formatName(name)}": ${message}`;
}
