<script setup lang="ts">
import { computed } from 'vue';
import { isPlus } from '#shared/analysis/needs-fit';
import { formatCount, formatGroup, formatName, formatSeconds } from '#shared/format';
import { ranked, shortlist, shownOf } from '#shared/shortlist';
import { setupOf } from '#shared/specs/catalogue';
import { needsText } from '#shared/wording/needs';
import { applyFix } from '../frame/actions';
import NoteBox from '../parts/NoteBox.vue';
import PanelCard from '../parts/PanelCard.vue';
import ScrollTable from '../parts/ScrollTable.vue';
import StatTiles from '../parts/StatTiles.vue';
import WarningList from '../parts/WarningList.vue';
import { useDraft } from '../stores/draft';
import { usePlan } from '../stores/plan';

const MOST_GROUPS = 200;

const draft = useDraft();
const plan = usePlan();
const shown = computed(() => (plan.fresh || plan.due ? plan.latest : undefined));
const listed = computed(() => {
  const { groups } = shown.value!;
  const smallest = ranked(groups, ({ testRows }) => -testRows);
  return shortlist(groups, MOST_GROUPS, [...smallest.filter(({ tooSmall }) => tooSmall), ...smallest]);
});

/** Ends a heading, where a group's counts are of one outcome alone. */
const counted = computed(() => {
  const noun = draft.task.countedOutcome?.(setupOf(draft.analysis))?.noun;
  return noun ? ` ${noun}s` : '';
});

const stats = computed(() => {
  const { train, calibration, test, filtered, excluded } = shown.value!.rows;
  const plus = isPlus(draft.analysis) && !draft.analysis.surrogate;
  return [
    {
      label: 'Train',
      value: formatCount(train),
      note: plus ? 'fit and calibrate' : train ? 'are learned from' : 'nothing is fitted',
    },
    { label: 'Calibration', value: formatCount(calibration), note: plus ? 'fit and calibrate' : 'set thresholds' },
    { label: 'Test', value: formatCount(test), note: 'are audited' },
    { label: 'Left out', value: formatCount(filtered + excluded), note: 'take no part' },
  ];
});

function advice(group: { tooSmall: boolean; calibrationRows: number; testRows: number }): string {
  const { calibrationRows, testRows } = shown.value!.needs;
  if (group.tooSmall) return 'Too small for a threshold';
  if (!group.testRows) return `No test${counted.value || ' rows'}`;
  if (group.testRows < testRows) return 'May be inconclusive';
  return group.calibrationRows < calibrationRows && draft.analysis.balance !== 'none'
    ? 'Threshold may be unsteady'
    : 'Enough';
}
</script>

<template>
  <PanelCard title="Rows to work with" :aria-busy="plan.due">
    <template v-if="shown">
      <StatTiles :stats="stats" />
      <p v-if="draft.analysis.split.unit" class="hint">
        Calibration and the audit count one row for each value of {{ formatName(draft.analysis.split.unit) }}, so they
        have fewer to work with than these.
      </p>
      <NoteBox v-if="shown.estimatedSeconds" tone="info">
        This run should take about {{ formatSeconds(shown.estimatedSeconds) }}.
      </NoteBox>
      <WarningList :warnings="shown.warnings" @fix="applyFix" />
      <ScrollTable v-if="shown.groups.length" label="Rows in each group">
        <thead>
          <tr>
            <th scope="col">Group</th>
            <th scope="col" class="number">Calibration{{ counted }}</th>
            <th scope="col" class="number">Test{{ counted }}</th>
            <th scope="col">Outlook</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="group in listed" :key="group.label">
            <th scope="row">
              <span class="name">{{ formatGroup(group.label, Infinity) }}</span>
            </th>
            <td class="number">{{ formatCount(group.calibrationRows) }}</td>
            <td class="number">{{ formatCount(group.testRows) }}</td>
            <td :class="group.tooSmall ? 'refusal' : 'hint'">{{ advice(group) }}</td>
          </tr>
        </tbody>
      </ScrollTable>
      <p v-if="shown.groups.length > MOST_GROUPS" class="hint">
        {{ shownOf(MOST_GROUPS, shown.groups.length, 'group') }}: the smallest.
      </p>
      <p class="hint">{{ needsText(shown.needs, draft.analysis) }}</p>
    </template>
    <p v-else class="muted">{{ plan.due ? 'Counting…' : 'The rows are counted once the settings are complete.' }}</p>
  </PanelCard>
</template>
