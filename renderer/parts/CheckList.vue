<script setup lang="ts">
import CheckBox from './CheckBox.vue';

const props = defineProps<{ names: string[]; checked: string[] }>();
const emit = defineEmits<{ change: [checked: string[]] }>();

function toggle(name: string, on: boolean): void {
  emit('change', on ? [...props.checked, name] : props.checked.filter((other) => other !== name));
}
</script>

<template>
  <div class="list">
    <CheckBox
      v-for="name in names"
      :key="name"
      :label="name"
      :checked="checked.includes(name)"
      @toggle="toggle(name, $event)"
    />
  </div>
</template>

<style scoped>
.list {
  max-height: 160px;
  padding: var(--space-1) var(--space-2);
  overflow-y: auto;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--surface);
}
</style>
