<script setup lang="ts">
import EmptyState from '../parts/EmptyState.vue';
import type { IconName } from '../parts/icons';
import StepLayout from '../parts/StepLayout.vue';
import { useNavigation } from '../stores/navigation';
import { useOpening } from '../stores/opening';

defineProps<{ icon: IconName }>();
const opening = useOpening();
const navigation = useNavigation();
</script>

<template>
  <StepLayout>
    <EmptyState
      :icon="icon"
      title="No table is open"
      text="Open or drop a CSV, Excel or Parquet file with one row for each case."
    >
      <button class="primary" @click="opening.choose('any')">Open a file…</button>
      <button @click="navigation.go('start')">Try a sample</button>
    </EmptyState>
  </StepLayout>
</template>
