<script setup lang="ts">
import AppIcon from './AppIcon.vue';

/** `note` tells what is inside without opening it. */
defineProps<{ title: string; note?: string }>();
</script>

<template>
  <details>
    <summary>
      <AppIcon name="next" />
      <span>{{ title }}</span>
      <span v-if="note" class="hint">{{ note }}</span>
    </summary>
    <div class="stack content"><slot /></div>
  </details>
</template>

<style scoped>
summary {
  display: flex;
  align-items: center;
  gap: var(--space-1);
  min-height: 24px;
  border-radius: var(--radius);
  font-weight: 500;
  cursor: pointer;
}

summary:hover {
  color: var(--accent);
}

.icon {
  width: 12px;
  color: var(--muted);
}

[open] > summary .icon {
  rotate: 90deg;
}

.hint {
  margin-left: var(--space-1);
  font-weight: 400;
}

.content {
  gap: var(--space-3);
  padding-top: var(--space-2);
}
</style>
