<script setup lang="ts">
import ProblemNote from '../parts/ProblemNote.vue';
import { useMessages } from '../stores/messages';

const messages = useMessages();
</script>

<template>
  <div class="corner stack-tight">
    <ProblemNote v-if="messages.failure" :problem="{ ...messages.failure, fixes: [] }" class="failure">
      <button @click="messages.failure = undefined">Dismiss</button>
    </ProblemNote>
    <div role="status">
      <p v-if="messages.news" class="news">{{ messages.news }}</p>
    </div>
  </div>
</template>

<style scoped>
.corner {
  position: fixed;
  right: var(--space-4);
  bottom: var(--space-4);
  z-index: 10;
  align-items: end;
  max-width: min(560px, 90vw);
  pointer-events: none;
}

.failure {
  max-height: 70vh;
  overflow-y: auto;
  border: 1px solid var(--bad);
  box-shadow: var(--shadow);
  pointer-events: auto;
}

.news {
  padding: var(--space-2) var(--space-3);
  border-radius: var(--radius);
  background: var(--text);
  color: var(--surface);
  box-shadow: var(--shadow);
  overflow-wrap: anywhere;
}
</style>
