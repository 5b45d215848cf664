/** What each type of model is called on screen. */
export const MODEL_NAMES = { predictor: 'Model', detector: 'Detector' };

export const ANY_MODEL = 'The guarantee holds for any model; a better one gives tighter answers.';
export const ANY_DETECTOR = 'False alarms are bounded for any detector; what it catches is not guaranteed.';
export const ANY_U = 'The guarantee holds for any u; a poor one only wastes width.';
export const ON_TARGET = 'Coverage is at least 1 − α.';
