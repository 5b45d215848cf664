import { expect, test } from 'vitest';
import { needsOf } from '#electron/engine/audit/planner';
import { withDefaults } from '#shared/analysis/complete';
import { needsText } from '#shared/wording/needs';

function textAt(tolerance: number) {
  const analysis = withDefaults({ task: 'regression', tolerance });
  return needsText(needsOf(analysis), analysis);
}

test('the rows that a group needs are counted', () => {
  expect(textAt(0.05)).toMatch(/about 492 test rows.*at least 9 calibration rows, and about 90 /);
});

test('with no tolerance, no number of rows is enough, and none is quoted', () => {
  expect(textAt(0)).toMatch(/no number of rows is enough.*at least 9 calibration rows\.$/);
});
