<script setup lang="ts">
import { ref } from 'vue';
import { useOpening } from '../stores/opening';

const opening = useOpening();
const hovering = ref(false);

window.addEventListener('dragenter', (event) => (hovering.value = !!event.dataTransfer?.types.includes('Files')));
window.addEventListener('dragover', (event) => event.preventDefault());
window.addEventListener('drop', async (event) => {
  hovering.value = false;
  const files = Array.from(event.dataTransfer?.files ?? []);
  if (files.length === 0) return;
  event.preventDefault();
  await opening.takeDropped(files);
});
</script>

<template>
  <div v-if="hovering" class="target" @dragleave="hovering = false">Drop the file to open it</div>
</template>

<style scoped>
.target {
  position: fixed;
  inset: 0;
  z-index: 20;
  display: grid;
  place-items: center;
  outline: 2px dashed var(--accent);
  outline-offset: calc(-1 * var(--space-4));
  background: color-mix(in srgb, var(--accent-soft) 92%, transparent);
  color: var(--accent);
  font-size: var(--huge);
  font-weight: 600;
}
</style>
