<script setup lang="ts">
import type { Fix } from '#shared/problem';
import type { Warning } from '#shared/results/summary';
import NoteBox from './NoteBox.vue';

/** A frozen calibration can't be changed, so its warnings offer no fixes. */
defineProps<{ warnings: Warning[]; frozen?: boolean }>();
const emit = defineEmits<{ fix: [fix: Fix] }>();
</script>

<template>
  <ul v-if="warnings.length" class="stack-tight" aria-label="Warnings">
    <li v-for="(warning, i) in warnings" :key="i">
      <NoteBox :tone="warning.serious || warning.fixes?.length ? 'warning' : 'info'">
        {{ warning.message }}
        <template v-if="!frozen" #actions>
          <button v-for="(fix, j) in warning.fixes" :key="j" @click="emit('fix', fix)">{{ fix.label }}</button>
        </template>
      </NoteBox>
    </li>
  </ul>
</template>
