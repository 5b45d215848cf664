<script setup lang="ts">
import { computed } from 'vue';
import type { Fix, Problem } from '#shared/problem';
import NoteBox from './NoteBox.vue';

const props = withDefaults(defineProps<{ problem: Problem; tone?: 'problem' | 'warning' }>(), { tone: 'problem' });
const emit = defineEmits<{ fix: [fix: Fix] }>();

/** These remedies name keys of the analysis file; on screen, the buttons or the empty control say it better. */
const remedy = computed(() => {
  const { code, key, fixes, remedy } = props.problem;
  return code === 'incomplete' || (key?.startsWith('import') && fixes?.length) ? '' : remedy;
});
const where = computed(() => {
  const { file, line, column } = props.problem;
  return [file, line && `line ${line}`, column && `column ${column}`].filter(Boolean).join(', ');
});
</script>

<template>
  <NoteBox :tone="tone" :role="tone === 'problem' ? 'alert' : undefined">
    <p>
      <span :class="{ lead: remedy }">{{ problem.message }}</span> {{ remedy }}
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
