<script setup lang="ts">
import { computed } from 'vue';
import FoldAway from '../parts/FoldAway.vue';
import { choose } from '../settings/choose';
import MonitorFields from '../settings/MonitorFields.vue';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';

const draft = useDraft();
const table = useTable();
const monitor = computed(() => draft.settings.monitor);
const dateColumns = computed(() => table.namesOf('date'));
</script>

<template>
  <FoldAway v-if="monitor || dateColumns.length" title="Monitoring" :note="monitor ? `By ${monitor.period}` : 'Off'">
    <MonitorFields :value="monitor" :date-columns="dateColumns" @choose="choose({ monitor: $event })" />
  </FoldAway>
</template>
