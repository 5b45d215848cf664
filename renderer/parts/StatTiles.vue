<script setup lang="ts">
import type { KeyFigure } from '#shared/wording/key-figures';
import { TONE_SHAPES } from '#shared/wording/verdicts';
import ToneMark from './ToneMark.vue';

defineProps<{ stats: KeyFigure[]; alarmShape?: string }>();
</script>

<template>
  <dl class="stats">
    <div v-for="stat in stats" :key="stat.label">
      <dt class="hint">{{ stat.label }}</dt>
      <dd class="value" :class="{ alarming: stat.alarming }">
        <ToneMark v-if="stat.alarming" tone="fail" :shape="alarmShape ?? TONE_SHAPES.fail" />{{ stat.value }}
      </dd>
      <dd v-if="stat.note" class="hint">{{ stat.note }}</dd>
    </div>
  </dl>
</template>

<style scoped>
.stats {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(100px, 1fr));
  gap: var(--space-3) var(--space-4);
}

.value {
  font-size: var(--huge);
  font-weight: 600;
  line-height: 1.25;
}

.value svg {
  margin-right: 6px;
  font-size: 14px;
}

.alarming {
  color: var(--bad);
}
</style>
