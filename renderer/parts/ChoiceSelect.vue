<script setup lang="ts" generic="Value">
import { computed } from 'vue';
import type { Choice } from './choice';
import { useField } from './field';
import { inScreenWords } from './screen-words';

/** A customisable select may hold these. Vue's compiler goes by older rules, and warns if it sees the tags. */
const INNER = { button: 'button', text: 'span' };

const props = defineProps<{ choices: Choice<Value>[]; value: Value | undefined; placeholder?: string }>();
const emit = defineEmits<{ choose: [value: Value] }>();

const field = useField();
const index = computed(() => props.choices.findIndex((choice) => choice.value === props.value));
const shown = computed(() => props.choices[index.value]?.label ?? props.value ?? props.placeholder ?? 'Choose…');

function choose(event: Event): void {
  const select = event.target as HTMLSelectElement;
  const choice = props.choices[select.selectedIndex];
  // The owner decides what is selected: a menu of things to add selects none.
  select.selectedIndex = index.value;
  emit('choose', choice.value);
}
</script>

<template>
  <select v-bind="field" :selectedIndex.prop="index" @change="choose">
    <component :is="INNER.button">
      <span class="name" :class="{ muted: index < 0 }">{{ shown }}</span>
    </component>
    <option v-for="(choice, i) in choices" :key="i" :value="String(choice.value ?? '')" :disabled="!!choice.whyNot">
      <component :is="INNER.text">
        <span :class="{ titled: choice.sentence }">{{ choice.label }}</span>
        <span v-if="choice.recommended" class="tag">Recommended</span>
        <span v-if="choice.whyNot" class="hint">Not available: {{ inScreenWords(choice.whyNot) }}</span>
        <span v-else-if="choice.sentence" class="hint">{{ choice.sentence }}</span>
      </component>
    </option>
  </select>
</template>

<style scoped>
button {
  display: contents;
  font-weight: inherit;
}

.titled {
  font-weight: 600;
}

.hint {
  display: block;
}

.tag {
  margin-left: var(--space-2);
  color: var(--accent);
  font-size: var(--small);
  font-weight: 600;
}
</style>
