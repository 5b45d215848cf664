export { calibrationText, readCalibrationFile } from './calibration/file';
