<script setup lang="ts">
import { computed } from 'vue';
import type { ColumnInfo, TableInfo } from '#shared/table-info';
import ScrollTable from '../parts/ScrollTable.vue';

const props = defineProps<{ table: TableInfo; columns: ColumnInfo[] }>();

const places = computed(() =>
  props.columns.map((column) => ({
    ...column,
    at: props.table.columns.indexOf(column),
    number: column.type === 'number',
  })),
);
</script>

<template>
  <ScrollTable label="First rows">
    <thead>
      <tr>
        <th v-for="{ name, number } in places" :key="name" scope="col" :class="{ number }">
          <span class="name" :title="name">{{ name }}</span>
        </th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="(row, i) in table.preview" :key="i">
        <td v-for="{ at, number } in places" :key="at" :class="{ number }">
          <i v-if="row[at] === null" class="muted">missing</i>
          <span v-else class="name" :title="row[at]">{{ row[at] }}</span>
        </td>
      </tr>
    </tbody>
  </ScrollTable>
</template>

<style scoped>
.number .name {
  margin-left: auto;
  text-align: right;
}
</style>
