<script setup lang="ts">
import { computed } from 'vue';
import type { Fix, Problem } from '#shared/problem';
import NoteBox from './NoteBox.vue';
import { screenWordsOf } from './screen-words';

const props = withDefaults(defineProps<{ problem: Problem; tone?: 'problem' | 'warning' }>(), { tone: 'problem' });
const emit = defineEmits<{ fix: [fix: Fix] }>();

const words = computed(() => screenWordsOf(props.problem));
const where = computed(() => {
  const { file, line, column } = props.problem;
  return [file, line && `line ${line}`, column && `column ${column}`].filter(Boolean).join(', ');
});
</script>

<template>
  <NoteBox :tone="tone" :role="tone === 'problem' ? 'alert' : undefined">
    <p>
      <span :class="{ lead: words.remedy }">{{ words.message }}</span> {{ words.remedy }}
    </p>
    <p v-if="where" class="hint">In {{ where }}</p>
    <template #actions>
      <button v-for="(fix, i) in problem.fixes" :key="i" @click="emit('fix', fix)">{{ fix.label }}</button>
      <slot />
    </template>
  </NoteBox>
</template>

<style scoped>
.lead {
  font-weight: 600;
}
</style>
