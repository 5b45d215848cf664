<script setup lang="ts">
import { computed, ref } from 'vue';
import { useJoins } from '../stores/joins';
import { useNavigation } from '../stores/navigation';
import { useOpening } from '../stores/opening';
import { useTable } from '../stores/table';

const opening = useOpening();
const navigation = useNavigation();
const table = useTable();
const joins = useJoins();
const hovering = ref(false);

const joinable = computed(() => (navigation.step === 'data' ? table.info : undefined));

window.addEventListener('dragenter', (event) => (hovering.value = !!event.dataTransfer?.types.includes('Files')));
window.addEventListener('dragover', (event) => event.preventDefault());
window.addEventListener('drop', async (event) => {
  hovering.value = false;
  const files = Array.from(event.dataTransfer?.files ?? []);
  if (files.length === 0) return;
  event.preventDefault();
  const toJoin = (event.target as Element).closest?.('[data-join]');
  await (toJoin ? joins.addDropped(files) : opening.takeDropped(files));
});
</script>

<template>
  <div v-if="hovering" class="target" @dragleave="hovering = !!$event.relatedTarget">
    <div>Drop the file {{ joinable ? 'here ' : '' }}to open it</div>
    <div v-if="joinable" data-join>Drop it here to add its columns to {{ joinable.file }}</div>
  </div>
</template>

<style scoped>
.target {
  position: fixed;
  inset: 0;
  z-index: 20;
  display: grid;
  grid-auto-columns: 1fr;
  grid-auto-flow: column;
  background: color-mix(in srgb, var(--accent-soft) 92%, transparent);
  color: var(--accent);
  font-size: var(--huge);
  font-weight: 600;
}

.target > div {
  display: grid;
  place-items: center;
  padding: calc(3 * var(--space-4));
  outline: 2px dashed var(--accent);
  outline-offset: calc(-1 * var(--space-4));
  overflow-wrap: anywhere;
  text-align: center;
}
</style>
