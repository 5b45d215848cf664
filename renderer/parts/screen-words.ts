import type { Problem } from '#shared/problem';
import { UNNAMED_OUTPUTS } from '#shared/specs/models/supplied';

/** Keys and kinds of the analysis file, as the controls call them. */
const SETTINGS: Record<string, string> = {
  cqr: 'CQR',
  'cv+': 'CV+',
  'jackknife+': 'Jackknife+',
  'as-given': '“Audit as given”',
  '"calibrationConfidence"': 'the calibration confidence',
  '"decisionThreshold"': 'a decision threshold',
  '"recalibrate"': 'the mending of the risks',
  '"repeats"': 'the repeats',
  '"min"': 'the lowest possible value',
  '"max"': 'the highest',
  '"lower"': 'lower',
  '"upper"': 'upper',
  ' (fdr)': '',
};

const READING: Record<string, string> = {
  'import.sheet': 'Sheet',
  'import.delimiter': 'Separator',
  'import.encoding': 'Encoding',
  'import.decimal': 'Decimal mark',
  'import.dateOrder': 'Dates',
  'import.headerRow': 'Names on line',
  'import.missing': 'Also means missing',
  'import.unreadableAsMissing': 'Unreadable cells count as missing in',
  'import.types': 'Type',
};

/** By problem code: what to do on screen, where the remedy is written in the keys of the analysis file. */
const REMEDIES: Record<string, string> = {
  'no-event': 'Choose it. Every other value is then a non-event.',
  'early-exits': 'Did leaving mean no event, as with a discharge alive, or did follow-up just end?',
  'runs-backwards': 'Say which way it runs, or check which value is the event.',
  'unknown-reference': 'Choose another under “Compare with”.',
};

/** For the words of a clash between settings, which quote nothing from the user's file. */
export function inScreenWords(text: string): string {
  return Object.entries(SETTINGS).reduce((words, [key, name]) => words.replaceAll(key, name), text);
}

/** A problem is worded for the analysis file and the command. This names the controls in place of their keys. */
export function screenWordsOf({ code, key, fixes, message, remedy }: Problem): Pick<Problem, 'message' | 'remedy'> {
  if (code === 'incomplete' && message.endsWith(UNNAMED_OUTPUTS))
    return {
      message: message.replace(UNNAMED_OUTPUTS, 'Choose the columns that hold the model’s output.'),
      remedy: '',
    };
  // The buttons, or the empty control, say what to do.
  if (code === 'incomplete' || (/^(join\.\d+\.)?import/.test(key ?? '') && fixes?.length))
    return { message, remedy: '' };
  if (code === 'not-a-probability' && fixes?.length) return { message, remedy: 'Say what the column holds.' };
  if (REMEDIES[code]) return { message, remedy: REMEDIES[code] };
  if (code === 'incompatible') return { message: inScreenWords(message), remedy: inScreenWords(remedy) };
  return { message, remedy: remedy.replace(/\bimport\.\w+/g, (name) => (READING[name] ? `“${READING[name]}”` : name)) };
}
