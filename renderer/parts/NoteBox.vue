<script setup lang="ts">
import AppIcon from './AppIcon.vue';

defineProps<{ tone: 'info' | 'warning' | 'problem' }>();
</script>

<template>
  <div class="note" :class="tone">
    <AppIcon :name="tone" />
    <div class="body">
      <div class="words"><slot /></div>
      <div v-if="$slots.actions" class="row actions"><slot name="actions" /></div>
    </div>
  </div>
</template>

<style scoped>
.note {
  display: flex;
  gap: var(--space-2);
  padding: var(--space-2) var(--space-3);
  border-radius: var(--radius);
  background: var(--accent-soft);
  overflow-wrap: anywhere;
}

.icon {
  margin-top: 4px;
  color: var(--accent);
}

.warning {
  background: var(--caution-soft);
}

.warning > .icon {
  color: var(--caution);
}

.problem {
  background: var(--bad-soft);
}

.problem > .icon {
  color: var(--bad);
}

.body {
  display: flex;
  flex: 1;
  flex-wrap: wrap;
  align-items: start;
  gap: var(--space-1) var(--space-3);
}

.words {
  flex: 1 1 340px;
  padding-block: 3px;
}

.actions:empty {
  display: none;
}

.actions :deep(button) {
  min-height: 26px;
  padding-block: 2px;
}
</style>
