import type { Drawn } from '../../audit/along';
import type { Answered } from '../../audit/answered';
import { flaggedRows } from '../row-results';
import type { Task } from '../task';
import { riskPlot } from './accuracy';
import { calibratingOutcomes, leastCutoffRows, riskThresholds } from './cutoffs';
import { riskFigureReader } from './figures';
import { flagRisks, judgeRisks, type RiskFlags } from './flags';
import { gapsOf } from './gaps';
import { chooseRiskModel, fitRiskModel, predictRisks, type RiskModel, type RiskScores } from './model';
import { eventOutcome } from './outcome';
import { riskTests } from './paired-tests';
import { riskColumns, riskDetail, riskNotes } from './rows';
import { alternativesOf, rulesOf, withRuleIn } from './rules';
import { flipped, readScores, scaleOf } from './scale';
import { unsearchedColumns } from './unsearched';
import { eventWarnings, riskWarnings } from './warnings';

const drawn = ({ analysis, answers }: Answered<RiskFlags>): Drawn => {
  const scale = scaleOf(analysis);
  return { output: answers.scores.map((score) => flipped(score, scale)) };
};

/** A risk score against a yes or no outcome, and the cut-off at which someone acts. */
export const risk: Task<RiskModel, RiskScores, RiskFlags> = {
  outcome: eventOutcome,
  readSupplied: readScores,
  choose: chooseRiskModel,
  fit: fitRiskModel,
  predict: predictRisks,
  answerOptions: ['promise', 'cutoff', 'pickedOnTheseRows'],

  score: ({ scores }) => scores,
  calibratingOutcomes,
  leastCalibrationRows: leastCutoffRows,
  thresholds: riskThresholds,
  answer: flagRisks,
  judge: judgeRisks,

  figures: riskFigureReader,
  findings: (answered, audit, runtime) => ({
    ...withRuleIn(answered, audit, runtime),
    adaptivity: { bySize: [], byPrediction: [] },
    gaps: gapsOf(answered, audit),
    cutoffRules: rulesOf(answered),
    alternatives: alternativesOf(answered, runtime),
  }),
  pairedTests: riskTests,
  rowColumns: riskColumns,
  rowNotes: riskNotes,
  rowDetail: riskDetail,
  newRowFigures: ({ answers: { main }, batch }) => (main ? flaggedRows(batch, main.flagged) : {}),
  drawn,
  plots: (answered) => (answered.batch.audited.length > 0 ? { risk: riskPlot(answered) } : {}),
  warnings: riskWarnings,
  outcomeWarnings: eventWarnings,

  hasLabels: true,
  unsearchedColumns,
};
