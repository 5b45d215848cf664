<script setup lang="ts">
import type { ResultPart } from '#shared/tasks/view';
import PanelCard from '../parts/PanelCard.vue';
import ScrollTable from '../parts/ScrollTable.vue';

defineProps<{ part: ResultPart }>();
</script>

<template>
  <PanelCard v-if="part.list?.lines.length" :title="part.title" :hint="part.text">
    <ScrollTable :label="part.title">
      <thead>
        <tr>
          <th v-for="({ heading, numeric }, i) in part.list.columns" :key="i" scope="col" :class="{ number: numeric }">
            {{ heading }}
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="([name, ...cells], line) in part.list.lines" :key="line">
          <th scope="row">{{ name }}</th>
          <td v-for="(cell, i) in cells" :key="i" :class="{ number: part.list.columns[i + 1].numeric }">{{ cell }}</td>
        </tr>
      </tbody>
    </ScrollTable>
    <p v-if="part.note" class="hint">{{ part.note }}</p>
  </PanelCard>
</template>
