<script setup lang="ts">
import type { Tone } from '#shared/wording/verdicts';
import { theme } from '../charts/theme';

defineProps<{ tone: Tone; shape: string }>();
</script>

<template>
  <svg viewBox="0 0 12 12" aria-hidden="true" :fill="theme.tones[tone]"><path :d="shape" /></svg>
</template>

<style scoped>
svg {
  flex: none;
  width: 0.85em;
  height: 0.85em;
}
</style>
