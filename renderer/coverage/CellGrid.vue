<script setup lang="ts">
import { computed } from 'vue';
import { countOf, formatCount, formatName, NO_FIGURE } from '#shared/format';

import type { Summary } from '#shared/results/summary';
import { nameShortener } from '#shared/short-names';
import { capitalised, rateScale, termsFor } from '#shared/wording/terms';
import { VERDICTS } from '#shared/wording/verdicts';
import { vOneTabStop } from '../parts/one-tab-stop';
import PanelCard from '../parts/PanelCard.vue';
import ScrollTable from '../parts/ScrollTable.vue';
import VerdictWord from '../parts/VerdictWord.vue';

const MOST_CELLS = 600;
const NAME_LETTERS = 48;

const props = defineProps<{ summary: Summary }>();
const emit = defineEmits<{ rows: [label: string] }>();

const scale = computed(() => rateScale(props.summary.analysis));

/** The column with fewer levels runs across. */
const grid = computed(() => {
  const { groups, analysis } = props.summary;
  if (analysis.groups.length !== 2) return undefined;
  const [across, down] = analysis.groups
    .map(({ column }) => {
      const levels = groups.flatMap(({ kind, pairs: [[name, level]] }) =>
        kind === 'level' && name === column ? [level] : [],
      );
      return { column, levels, shorten: nameShortener(levels, NAME_LETTERS) };
    })
    .sort((a, b) => a.levels.length - b.levels.length);
  if (!across.levels.length) return undefined;
  if (across.levels.length * down.levels.length > MOST_CELLS) return { across, down };
  const cells = groups.filter(({ kind }) => kind === 'cell');
  const within = (some: typeof cells, column: string, level: string): typeof cells =>
    some.filter(({ pairs }) => pairs.some((pair) => pair[0] === column && pair[1] === level));
  const lines = down.levels.map((level) => {
    const line = within(cells, down.column, level);
    return { level, cells: across.levels.map((other) => within(line, across.column, other).at(0)) };
  });
  return { across, down, lines };
});
</script>

<template>
  <PanelCard
    v-if="grid"
    :title="`${capitalised(termsFor(summary.analysis).rate)} by ${formatName(grid.down.column, 30)} and ${formatName(grid.across.column, 30)}`"
  >
    <ScrollTable v-if="grid.lines" label="Each combination">
      <thead>
        <tr>
          <th scope="col">{{ formatName(grid.down.column, 24) }}</th>
          <th v-for="level in grid.across.levels" :key="level" scope="col" :title="level">
            {{ formatName(grid.across.column, 20) }}: {{ grid.across.shorten(level) }}
          </th>
        </tr>
      </thead>
      <tbody v-one-tab-stop>
        <tr v-for="{ level, cells } in grid.lines" :key="level">
          <th scope="row">
            <span class="level" :title="level">{{ grid.down.shorten(level) }}</span>
          </th>
          <td v-for="(cell, i) in cells" :key="i">
            <button
              v-if="cell"
              :class="VERDICTS[cell.verdict].tone"
              :title="`Show the rows of ${cell.label}`"
              @click="emit('rows', cell.label)"
            >
              <span
                ><strong>{{ scale.text(cell) }}</strong>
                <span class="hint">of {{ countOf(cell.testRows, 'row') }}</span></span
              >
              <VerdictWord :verdict="cell.verdict" :biased="cell.biased" :analysis="summary.analysis" />
            </button>
            <span v-else class="muted">{{ NO_FIGURE }}</span>
          </td>
        </tr>
      </tbody>
    </ScrollTable>
    <p v-else class="muted">
      {{ formatCount(grid.down.levels.length) }} by {{ formatCount(grid.across.levels.length) }} combinations are too
      many for a grid. The table above has all that occur.
    </p>
  </PanelCard>
</template>

<style scoped>
tbody :is(th, td) {
  border: 0;
}

tbody td {
  padding: 2px;
}

tbody th {
  width: 0;
  padding-right: var(--space-5);
}

.level {
  display: block;
  width: max-content;
  max-width: 220px;
  overflow-wrap: anywhere;
}

tbody tr:hover {
  background: none;
}

button {
  flex-wrap: wrap;
  justify-content: space-between;
  gap: 0 var(--space-2);
  width: 100%;
  min-width: 150px;
  padding: var(--space-2);
  border-color: transparent;
  background: var(--page);
  font-weight: 400;
  white-space: nowrap;
}

strong {
  margin-right: var(--space-2);
}

button.pass {
  background: var(--accent-soft);
}

button.fail {
  background: var(--bad-soft);
}

button:hover {
  border-color: var(--line-strong);
}
</style>
