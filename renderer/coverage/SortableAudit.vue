<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Analysis } from '#shared/analysis/schema';
import { formatCount } from '#shared/format';
import type { AuditColumn } from '#shared/wording/audit-columns';
import { type AuditRow, mainRows, omissionNote } from '#shared/wording/audit-rows';
import AppIcon from '../parts/AppIcon.vue';
import { vOneTabStop } from '../parts/one-tab-stop';
import ScrollTable from '../parts/ScrollTable.vue';
import VerdictWord from '../parts/VerdictWord.vue';

/** An audit may have 10,000 cells. */
const PAGE = 100;
const collator = new Intl.Collator('en', { numeric: true });

const props = defineProps<{ label: string; columns: AuditColumn[]; rows: AuditRow[]; analysis: Analysis }>();
const emit = defineEmits<{ rows: [label: string] }>();

const order = ref<{ key: string; direction: 'ascending' | 'descending' }>();
const limit = ref(PAGE);

/** Everyone stays first, and rows with no figure go last. Until it is sorted, a long table has the main rows. */
const shown = computed(() => {
  const column = props.columns.find(({ key }) => key === order.value?.key);
  if (!column) return mainRows(props.rows, limit.value);
  const sign = order.value!.direction === 'ascending' ? 1 : -1;
  const [everyone, ...groups] = props.rows;
  groups.sort((rowA, rowB) => {
    const [a, b] = [column.sortValue(rowA), column.sortValue(rowB)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === 'number' ? a - Number(b) : collator.compare(a, String(b)));
  });
  return [everyone, ...groups].slice(0, limit.value);
});

function sortBy(key: string): void {
  if (order.value?.key !== key) order.value = { key, direction: 'ascending' };
  else order.value = order.value.direction === 'ascending' ? { key, direction: 'descending' } : undefined;
}
</script>

<template>
  <ScrollTable :label="label">
    <thead v-one-tab-stop>
      <tr>
        <th
          v-for="{ key, heading, hint, numeric } in columns"
          :key="key"
          scope="col"
          :class="{ number: numeric }"
          :aria-sort="order?.key === key ? order.direction : undefined"
        >
          <button :title="hint" @click="sortBy(key)">
            {{ heading }}<AppIcon v-if="order?.key === key" :name="order.direction === 'ascending' ? 'up' : 'down'" />
          </button>
        </th>
      </tr>
    </thead>
    <tbody v-one-tab-stop>
      <tr v-for="row in shown" :key="row.label" :class="row.kind">
        <th scope="row">
          <button class="link" :title="`Show the rows of ${row.label}`" @click="emit('rows', row.label)">
            {{ columns[0].text(row) }}
          </button>
        </th>
        <td v-for="column in columns.slice(1)" :key="column.key" :class="{ number: column.numeric }">
          <VerdictWord
            v-if="column.verdict?.(row)"
            :verdict="column.verdict(row)!.verdict"
            :biased="column.verdict(row)!.biased"
            :analysis="analysis"
          />
          <template v-else>{{ column.text(row) }}</template>
          <span v-if="column.aside?.(row)" class="aside">{{ column.aside(row) }}</span>
        </td>
      </tr>
    </tbody>
  </ScrollTable>
  <p v-if="rows.length > limit" class="hint">
    {{ omissionNote(shown, rows, { analysis }) }}
    <button class="link" @click="limit += 2 * PAGE">Show more of the {{ formatCount(rows.length - 1) }} groups</button>
  </p>
</template>

<style scoped>
thead button {
  gap: 0;
  min-height: 24px;
  padding: 0;
  border: 0;
  background: none;
  font-weight: inherit;
  text-align: inherit;
  overflow-wrap: normal;
}

thead :is(button:hover, [aria-sort]) {
  background: var(--surface);
  color: var(--text);
}

thead .icon {
  width: 12px;
}

tbody button {
  width: max-content;
  max-width: 180px;
  font-weight: inherit;
}

.overall > * {
  font-weight: 600;
}

.aside {
  display: block;
  color: var(--muted);
  font-size: 11px;
  font-weight: 400;
  line-height: 1.2;
}
</style>
