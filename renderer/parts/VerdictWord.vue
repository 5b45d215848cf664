<script setup lang="ts">
import { computed } from 'vue';
import type { Analysis } from '#shared/analysis/schema';
import type { Verdict } from '#shared/results/figures';
import { auditLook, verdictMeaning } from '#shared/wording/verdicts';
import { theme } from '../charts/theme';
import ToneMark from './ToneMark.vue';

const props = defineProps<{ verdict: Verdict; biased?: true; analysis: Analysis }>();
const look = computed(() => auditLook(props, props.analysis));
</script>

<template>
  <span class="verdict" :style="{ color: theme.tones[look.tone] }" :title="verdictMeaning(verdict, analysis)">
    <ToneMark :tone="look.tone" :shape="look.shape" />{{ look.word }}
  </span>
</template>

<style scoped>
.verdict {
  display: inline-flex;
  align-items: center;
  gap: 6px;
  font-weight: 500;
  white-space: nowrap;
}
</style>
