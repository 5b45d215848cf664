<script setup lang="ts">
import { computed } from 'vue';
import type { ReportOptions } from '#shared/analysis/schema';
import CheckBox from '../parts/CheckBox.vue';
import type { Choice } from '../parts/choice';
import ChoiceSelect from '../parts/ChoiceSelect.vue';
import FoldAway from '../parts/FoldAway.vue';
import FormField from '../parts/FormField.vue';
import { wholeRange } from '../parts/number-range';
import NumberInput from '../parts/NumberInput.vue';
import TextInput from '../parts/TextInput.vue';
import { changedNote } from '../settings/choose';

const PAPERS: Choice<'A4' | 'Letter'>[] = [
  { value: 'A4', label: 'A4' },
  { value: 'Letter', label: 'Letter' },
];

const STUDY_FIELDS = [
  { key: 'setting', label: 'Setting', placeholder: 'Where the rows come from, and who they are', lines: 2 },
  { key: 'dates', label: 'Dates', placeholder: 'When they were collected', lines: undefined },
  { key: 'outcome', label: 'Outcome', placeholder: 'How it was defined and measured', lines: 2 },
  { key: 'modelVersion', label: 'Model version', placeholder: 'Its name and release', lines: undefined },
] as const;

const props = defineProps<{ options: ReportOptions }>();
const emit = defineEmits<{ change: [part: ReportOptions] }>();

const paper = computed<'A4' | 'Letter'>(() => (props.options.paper?.toLowerCase() === 'letter' ? 'Letter' : 'A4'));
</script>

<template>
  <FormField label="Title"
    ><TextInput :value="options.title" :lines="2" @enter="emit('change', { title: $event })"
  /></FormField>
  <FormField label="Author"
    ><TextInput :value="options.author" @enter="emit('change', { author: $event })"
  /></FormField>
  <FormField label="Purpose">
    <TextInput
      :value="options.purpose"
      :lines="5"
      placeholder="The question that the board should keep in mind"
      @enter="emit('change', { purpose: $event })"
    />
  </FormField>
  <FoldAway title="About the study" :note="changedNote(...STUDY_FIELDS.map(({ key }) => options[key]))">
    <FormField v-for="{ key, label, placeholder, lines } in STUDY_FIELDS" :key="key" :label="label">
      <TextInput
        :value="options[key]"
        :lines="lines"
        :placeholder="placeholder"
        @enter="emit('change', { [key]: $event })"
      />
    </FormField>
  </FoldAway>
  <FoldAway title="Privacy and paper" :note="changedNote(options.minCell, options.includeRows, options.paper)">
    <FormField
      label="Hide groups smaller than"
      hint="Withholds their figures from the report and the summary files. Many bodies ask for 11."
    >
      <NumberInput
        :value="options.minCell"
        :range="wholeRange(1, 1_000_000)"
        unit="test rows"
        placeholder="Off"
        @enter="emit('change', { minCell: $event })"
      />
    </FormField>
    <CheckBox
      label="List missed or flagged rows"
      hint="The report then holds single people’s data."
      :checked="options.includeRows"
      @toggle="emit('change', { includeRows: $event || undefined })"
    />
    <FormField label="Paper">
      <ChoiceSelect :choices="PAPERS" :value="paper" @choose="emit('change', { paper: $event })" />
    </FormField>
  </FoldAway>
</template>
