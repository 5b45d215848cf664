<script setup lang="ts">
const props = defineProps<{ label: string; checked?: boolean; hint?: string }>();
const emit = defineEmits<{ toggle: [checked: boolean] }>();

function toggle(event: Event): void {
  // The owner decides what is ticked, and may refuse.
  (event.target as HTMLInputElement).checked = props.checked;
  emit('toggle', !props.checked);
}
</script>

<template>
  <label class="check">
    <input type="checkbox" :checked="checked" @change="toggle" />
    <span>
      {{ label }}
      <span v-if="hint" class="hint">{{ hint }}</span>
    </span>
  </label>
</template>

<style scoped>
.check {
  display: flex;
  gap: var(--space-2);
  min-height: 24px;
  padding-block: 2px;
  cursor: pointer;
}

input {
  margin-top: 2px;
}

.hint {
  display: block;
}
</style>
