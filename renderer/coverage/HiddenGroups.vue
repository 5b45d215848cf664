<script setup lang="ts">
import { computed } from 'vue';
import { formatCount, formatName, formatPValue } from '#shared/format';
import type { Fix } from '#shared/problem';
import type { HiddenGroup } from '#shared/results/diagnostics';
import type { Summary } from '#shared/results/summary';
import { capitalised, rateScale, termsFor } from '#shared/wording/terms';
import PanelCard from '../parts/PanelCard.vue';
import ScrollTable from '../parts/ScrollTable.vue';
import { withGroups } from '../settings/groups';
import { useDraft } from '../stores/draft';

const props = defineProps<{ summary: Summary }>();
const emit = defineEmits<{ fix: [fix: Fix] }>();

const draft = useDraft();
const scale = computed(() => rateScale(props.summary.analysis));

/** A column that is banded already keeps its own cuts beside the new one. */
function add({ groups }: HiddenGroup): void {
  const merged = groups.map(({ column, cuts }) => {
    const own = draft.analysis.groups.find((group) => group.column === column);
    // Merges are undone: they would hide the weak level, or name bands that are gone.
    return { ...own, column, cuts: cuts && [...(own?.cuts ?? []), ...cuts], merge: undefined };
  });
  emit('fix', { label: 'Add as a group', settings: withGroups(draft.settings, draft.analysis, merged) });
}
</script>

<template>
  <PanelCard
    v-if="summary.hiddenGroups.length"
    title="Weak groups that nobody named"
    hint="Exploratory: found in one half of the test rows, and measured in the other."
  >
    <ScrollTable label="Hidden groups">
      <thead>
        <tr>
          <th scope="col">Rows where</th>
          <th scope="col" class="number">{{ capitalised(termsFor(summary.analysis).testRow) }}s</th>
          <th scope="col" class="number">{{ capitalised(termsFor(summary.analysis).rate) }}</th>
          <th scope="col" class="number">95% CI</th>
          <th scope="col" class="number">Adjusted p</th>
          <th v-if="!summary.applied" scope="col"><span class="unseen">Action</span></th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="group in summary.hiddenGroups" :key="group.rule">
          <th scope="row" class="rule">{{ formatName(group.rule, Infinity) }}</th>
          <td class="number">{{ formatCount(group.testRows) }}</td>
          <td class="number">{{ scale.text(group) }}</td>
          <td class="number">{{ scale.rangeText(group) }}</td>
          <td class="number">{{ formatPValue(group.adjustedPValue) }}</td>
          <td v-if="!summary.applied" class="number">
            <button v-if="group.groups.length" class="link" @click="add(group)">Add as a group</button>
          </td>
        </tr>
      </tbody>
    </ScrollTable>
  </PanelCard>
</template>

<style scoped>
.rule {
  overflow-wrap: anywhere;
}
</style>
