/** Starts a warning that was saved with a calibration, when that is applied. */
export const FROM_CALIBRATION = 'When the calibration was made: ';
