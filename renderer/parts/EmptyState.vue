<script setup lang="ts">
import AppIcon from './AppIcon.vue';
import type { IconName } from './icons';

defineProps<{ icon: IconName; title: string; text: string }>();
</script>

<template>
  <div class="empty stack-tight">
    <AppIcon :name="icon" />
    <h2>{{ title }}</h2>
    <p class="muted">{{ text }}</p>
    <div class="row"><slot /></div>
  </div>
</template>

<style scoped>
.empty {
  align-items: center;
  max-width: 460px;
  margin: auto;
  padding: var(--space-6) 0;
  text-align: center;
}

.empty > .icon {
  width: 32px;
  height: 32px;
  color: var(--muted);
  stroke-width: 0.9;
}

.row {
  justify-content: center;
  margin-top: var(--space-2);
}
</style>
