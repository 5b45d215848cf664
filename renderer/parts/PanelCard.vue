<script setup lang="ts">
import { useId } from 'vue';

defineProps<{ title: string; hint?: string }>();
const id = useId();
</script>

<template>
  <section class="card panel" :aria-labelledby="id">
    <div class="head">
      <div class="titles">
        <h2 :id="id">{{ title }}</h2>
        <p v-if="hint" class="hint">{{ hint }}</p>
      </div>
      <div v-if="$slots.actions" class="row"><slot name="actions" /></div>
    </div>
    <slot />
  </section>
</template>

<style scoped>
.panel {
  display: flex;
  flex-direction: column;
  gap: var(--space-3);
}

.head {
  display: flex;
  flex-wrap: wrap;
  align-items: start;
  gap: var(--space-2) var(--space-4);
}

.titles {
  flex: 1 1 200px;
}

h2 {
  font-size: 14px;
}
</style>
