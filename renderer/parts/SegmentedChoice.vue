<script setup lang="ts" generic="Value">
import { useId } from 'vue';
import type { Choice } from './choice';

defineProps<{ label: string; choices: Choice<Value>[] }>();
const value = defineModel<Value>({ required: true });
const name = useId();
</script>

<template>
  <div class="segments" role="radiogroup" :aria-label="label">
    <label v-for="(choice, i) in choices" :key="i">
      <input v-model="value" type="radio" :name="name" :value="choice.value" />
      {{ choice.label }}
    </label>
  </div>
</template>

<style scoped>
.segments {
  display: inline-flex;
  flex-wrap: wrap;
  width: fit-content;
  padding: 2px;
  border-radius: calc(var(--radius) + 2px);
  background: var(--sunken);
}

label {
  position: relative;
  padding: 3px var(--space-3);
  border: 1px solid transparent;
  border-radius: var(--radius);
  color: var(--muted);
  font-weight: 500;
}

label:has(:checked) {
  border-color: var(--line-strong);
  background: var(--surface);
  color: var(--text);
}

label:has(:focus-visible) {
  outline: 2px solid var(--accent);
}

label input {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  opacity: 0;
  cursor: pointer;
}
</style>
