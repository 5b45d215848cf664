import { coverageView } from '../coverage/view';
import type { TaskView } from '../view';

export const riskView: TaskView = {
  ...coverageView,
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
  title: 'Audit of a risk score',
  primer: () => 'A row is flagged when its score reaches the cut-off.',
  hasDifficulty: false,
};
