<script setup lang="ts">
defineProps<{ label: string; checked: boolean | undefined; hint?: string }>();
const emit = defineEmits<{ toggle: [checked: boolean] }>();
</script>

<template>
  <label class="check">
    <input type="checkbox" :checked="checked" @change="emit('toggle', ($event.target as HTMLInputElement).checked)" />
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
