<script setup lang="ts">
import { useTemplateRef } from 'vue';
import ProblemBanner from '../frame/ProblemBanner.vue';

/** `resultsFirst`: when the window is too narrow for both, the settings go below. */
defineProps<{ wide?: boolean; resultsFirst?: boolean }>();
const body = useTemplateRef('body');
</script>

<template>
  <div class="step" :class="{ wide, 'results-first': resultsFirst }">
    <section v-if="$slots.settings" class="settings stack" aria-label="Settings" data-pane tabindex="-1">
      <button class="skip" @click="body?.focus()">Skip the settings (F6)</button>
      <slot name="settings" />
    </section>
    <section ref="body" data-pane class="body stack" tabindex="0" aria-labelledby="step-title">
      <ProblemBanner />
      <slot />
    </section>
  </div>
</template>

<style scoped>
.step {
  display: flex;
  height: 100%;
}

.settings,
.body {
  position: relative;
  padding: var(--space-4);
  overflow-y: auto;
  outline-offset: -2px;
}

:is(.settings, .body) > :deep(*) {
  flex-shrink: 0;
}

.settings {
  flex: none;
  width: clamp(252px, 19vw, 320px);
  border-right: 1px solid var(--line);
  background: var(--surface);
}

.wide .settings {
  width: clamp(380px, 53%, 680px);
}

.settings :deep(hr) {
  width: 100%;
  margin: 0;
  border: 0;
  border-top: 1px solid var(--line);
}

.skip {
  position: absolute;
  top: var(--space-1);
  z-index: 1;
}

.skip:not(:focus) {
  clip-path: inset(50%);
}

.body {
  flex: 1;
}

@media (width < 960px) {
  .step {
    flex-direction: column;
    height: auto;
    min-height: 100%;
  }

  .results-first {
    flex-direction: column-reverse;
  }

  .settings,
  .wide .settings {
    width: auto;
    border-right: 0;
    border-block: 1px solid var(--line);
  }

  .settings,
  .body {
    overflow: visible;
  }
}
</style>
