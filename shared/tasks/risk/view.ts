import type { TaskView } from '../view';
import { details, reservation } from './details';
import { headline } from './headline';
import { keyFigures } from './key-figures';
import { cutoffTrials, remedies } from './remedies';

export const riskView: TaskView = {
  headline,
  details,
  reservation,
  keyFigures,
  remedies,
  resultCharts: () => [],
  parts: () => [],
  groupFields: (['rows', 'events', 'tp', 'fp', 'fn', 'tn'] as const).map((name) => [name, (row) => row.risk?.[name]]),
  notableRows: {
    kind: 'missed',
    query: {
      filters: [
        { column: 'cp_event', min: 1 },
        { column: 'cp_flagged', max: 0 },
      ],
    },
    areAnswers: false,
  },
  title: 'Audit of a model’s predictions',
  titleNamesTarget: true,
  primer: () => 'A row is flagged when its score reaches the cut-off.',
  hasDifficulty: false,
  trials: { label: 'Try each way to set a cut-off', of: cutoffTrials },
};
