<script setup lang="ts">
import type { VNode } from 'vue';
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
  { format: 'csv', label: 'Tables as CSV', hint: 'These hold every person’s row.' },
];

defineProps<{ of: ResultSource; report: ReportOptions }>();
const exporting = useExporting();

function toggle(format: ExportFormat, on: boolean): void {
  exporting.formats = on ? [...exporting.formats, format] : exporting.formats.filter((other) => other !== format);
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
          :checked="exporting.formats.includes(format)"
          @toggle="toggle(format, $event)"
        />
        <CheckBox
          v-if="exporting.formats.includes('csv')"
          class="nested"
          label="Semicolons, decimal commas"
          :checked="exporting.csvStyle === 'semicolon'"
          @toggle="exporting.csvStyle = $event ? 'semicolon' : 'comma'"
        />
      </div>
    </FormField>
    <button
      class="primary"
      :disabled="!exporting.formats.length"
      :aria-disabled="exporting.busy"
      @click="exporting.write(of, report)"
    >
      <AppIcon name="save" />Export…
    </button>
    <ProblemNote v-if="exporting.problem" :problem="{ ...exporting.problem, fixes: [] }" @vue:mounted="reveal" />
    <div role="status">
      <NoteBox v-if="exporting.written" tone="info" @vue:mounted="reveal">
        Wrote {{ formatList(exporting.written.files) }} to <strong>{{ exporting.written.folder.name }}</strong>.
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
</style>
