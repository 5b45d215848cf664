<script setup lang="ts">
import { computed, type VNode } from 'vue';
import type { ReportOptions } from '#shared/analysis/schema';
import { formatList } from '#shared/format';
import type { ExportFormat, ResultSource } from '#shared/session';
import { ask } from '../ask';
import AppIcon from '../parts/AppIcon.vue';
import CheckBox from '../parts/CheckBox.vue';
import FormField from '../parts/FormField.vue';
import NoteBox from '../parts/NoteBox.vue';
import ProblemNote from '../parts/ProblemNote.vue';
import { useExporting } from '../stores/exporting';

const FORMATS: { format: ExportFormat; label: string; hint?: string }[] = [
  { format: 'pdf', label: 'Report as PDF' },
  { format: 'html', label: 'Report as HTML' },
  { format: 'xlsx', label: 'Tables as an Excel workbook', hint: 'It holds every person’s row.' },
  { format: 'csv', label: 'Tables as CSV', hint: 'These hold every person’s row.' },
];

const props = defineProps<{ of: ResultSource; report: ReportOptions }>();
const exporting = useExporting();

const formats = computed(() => exporting.formatsFor(props.report));
const bypassesHiding = computed(
  () =>
    props.report.minCell !== undefined && FORMATS.some(({ format, hint }) => hint && formats.value.includes(format)),
);

function toggle(format: ExportFormat, on: boolean): void {
  exporting.chosen = on ? [...formats.value, format] : formats.value.filter((other) => other !== format);
}

function reveal({ el }: VNode): void {
  el?.scrollIntoView({ block: 'nearest' });
}
</script>

<template>
  <div class="stack-tight">
    <FormField label="Files to export" group>
      <div>
        <CheckBox
          v-for="{ format, label, hint } in FORMATS"
          :key="format"
          :label="label"
          :hint="hint"
          :checked="formats.includes(format)"
          @toggle="toggle(format, $event)"
        />
        <div v-if="formats.includes('csv')" class="nested">
          <CheckBox
            label="Semicolons, decimal commas"
            :checked="exporting.csv.semicolons"
            @toggle="exporting.csv.semicolons = $event"
          />
          <CheckBox
            label="For Excel"
            hint="Writes −∞ for -Inf, which Excel takes for a formula."
            :checked="exporting.csv.excel"
            @toggle="exporting.csv.excel = $event"
          />
        </div>
      </div>
    </FormField>
    <NoteBox v-if="bypassesHiding" tone="warning">
      Hiding small groups does not reach each person’s row. Keep these tables apart from the report.
    </NoteBox>
    <button
      class="primary"
      :disabled="!formats.length"
      :aria-disabled="exporting.busy"
      @click="exporting.write(of, report)"
    >
      <AppIcon name="save" />Export…
    </button>
    <ProblemNote v-if="exporting.problem" :problem="{ ...exporting.problem, fixes: [] }" @vue:mounted="reveal" />
    <div role="status">
      <NoteBox
        v-if="exporting.written"
        :tone="exporting.written.cautions.length ? 'warning' : 'info'"
        @vue:mounted="reveal"
      >
        <p>
          Wrote {{ formatList(exporting.written.files) }} to <strong>{{ exporting.written.folder.name }}</strong>.
        </p>
        <p v-for="caution in exporting.written.cautions" :key="caution" class="caution">{{ caution }}</p>
        <template #actions>
          <button @click="ask('showFolder', { folder: exporting.written.folder })">Show the folder</button>
        </template>
      </NoteBox>
    </div>
  </div>
</template>

<style scoped>
.nested {
  margin-left: 23px;
}

.caution {
  margin-top: var(--space-2);
  font-weight: 600;
}
</style>
