<script setup lang="ts">
import { computed } from 'vue';
import { formatSeconds } from '#shared/format';
import { useWork } from '../stores/work';

const work = useWork();

const words = computed(() => [work.title, work.progress?.stage].filter(Boolean).join(' · '));
const timeLeft = computed(() => {
  const seconds = work.progress?.secondsLeft;
  return seconds == null ? '' : `${formatSeconds(Math.ceil(seconds)).replace('.0', '')} left`;
});
</script>

<template>
  <div v-if="work.title" class="line work delayed">
    <div class="grow">
      <p class="line hint">
        <span class="name one-line grow" role="status" :title="words">{{ words }}</span>
        <span class="left">{{ timeLeft }}</span>
      </p>
      <progress :value="work.progress?.share ?? 0" aria-label="Progress of this stage" />
    </div>
    <button @click="work.cancel">Cancel</button>
  </div>
</template>

<style scoped>
.work {
  flex: 0 1 440px;
  gap: var(--space-3);
}

progress {
  display: block;
  width: 100%;
  margin-top: 2px;
}

.left {
  flex: none;
}
</style>
