<script setup lang="ts">
import { computed } from 'vue';
import type { Condition } from '#shared/analysis/schema';
import AppIcon from '../parts/AppIcon.vue';
import CheckList from '../parts/CheckList.vue';
import NumberInput from '../parts/NumberInput.vue';
import { levelsOf } from '../settings/roles';
import { useTable } from '../stores/table';

const ENDS = { min: 'At least', max: 'At most' } as const;

const props = defineProps<{ condition: Condition }>();
const emit = defineEmits<{ change: [condition: Condition]; remove: [] }>();

const table = useTable();
const column = computed(() => table.column(props.condition.column));
const kept = computed(() => props.condition.in?.map(String) ?? []);
const levels = computed(() => [...new Set([...levelsOf(column.value), ...kept.value])]);

function numberAt(end: keyof typeof ENDS): number | undefined {
  const bound = props.condition[end];
  return typeof bound === 'number' ? bound : undefined;
}

function change(part: Partial<Condition>): void {
  emit('change', { ...props.condition, ...part });
}
</script>

<template>
  <div class="condition" role="group" :aria-label="condition.column">
    <div class="line">
      <span class="name grow" :title="condition.column">{{ condition.column }}</span>
      <button class="quiet" :aria-label="`Remove the condition on ${condition.column}`" @click="emit('remove')">
        <AppIcon name="close" />
      </button>
    </div>
    <CheckList
      v-if="condition.in || column?.type === 'category'"
      :names="levels"
      :checked="kept"
      @change="$event.length && change({ in: $event })"
    />
    <template v-else>
      <label v-for="(label, end) in ENDS" :key="end" class="end">
        <span class="hint">{{ label }}</span>
        <input
          v-if="column?.type === 'date'"
          type="date"
          :value="condition[end]"
          @change="change({ [end]: ($event.target as HTMLInputElement).value || undefined })"
        />
        <NumberInput v-else :value="numberAt(end)" @enter="change({ [end]: $event })" />
      </label>
    </template>
  </div>
</template>

<style scoped>
.condition {
  display: grid;
  gap: var(--space-1);
  padding: 2px var(--space-2) var(--space-2);
  border-radius: var(--radius);
  background: var(--accent-soft);
}

button.quiet {
  margin-right: -6px;
  padding-inline: var(--space-1);
}

.end {
  display: grid;
  grid-template-columns: 54px 1fr;
  align-items: center;
}
</style>
