<script setup lang="ts">
import type { Problem } from '#shared/problem';
import NumberInput from '../parts/NumberInput.vue';
import { useDraft } from '../stores/draft';
import { withWordValue } from './reading';

/** A box for each of the first words found among numbers. The next ones appear as these are answered. */
const props = defineProps<{ problem: Problem }>();

const AT_ONCE = 3;

const draft = useDraft();

function giveValue(word: string, value: number | undefined): void {
  const [top, index] = props.problem.key?.split('.') ?? [];
  const join = top === 'join' ? Number(index) : undefined;
  draft.changeReading(withWordValue(draft.readingOf(join), word, value), join);
}
</script>

<template>
  <label v-for="word in problem.words?.slice(0, AT_ONCE)" :key="word" class="line">
    <span class="name">Read “{{ word }}” as</span>
    <NumberInput :value="undefined" placeholder="a number" @enter="giveValue(word, $event)" />
  </label>
</template>

<style scoped>
.name {
  max-width: 220px;
}

.line :deep(input) {
  width: 90px;
}
</style>
