<script setup lang="ts">
import { computed } from 'vue';
import type { ImportOptions } from '#shared/analysis/import';
import type { Problem } from '#shared/problem';
import type { Dialect } from '#shared/table-info';
import CheckBox from '../parts/CheckBox.vue';
import CheckList from '../parts/CheckList.vue';
import { choicesOfNames, type Choice } from '../parts/choice';
import ChoiceSelect from '../parts/ChoiceSelect.vue';
import FormField from '../parts/FormField.vue';
import { wholeRange } from '../parts/number-range';
import NumberInput from '../parts/NumberInput.vue';
import TextInput from '../parts/TextInput.vue';
import { DATE_ORDERS, DECIMALS, ENCODINGS, SEPARATORS, withWordValue } from './reading';

/** `dialect` holds the guesses, when the file could be read; `problem` is what stopped it, or stopped its use. */
const props = defineProps<{ options: ImportOptions | undefined; dialect?: Dialect; problem?: Problem }>();
const emit = defineEmits<{ change: [options: ImportOptions | undefined] }>();

const ROW_NAMES = new Map([
  [true, 'Yes'],
  [false, 'No'],
]);

const sheets = computed(() => props.problem?.sheets ?? props.dialect?.sheets);
/** Parquet states its names and rows, so there is no guess about them to correct. */
const isLaidOut = computed(() => props.dialect?.format === 'parquet');
const words = computed(() => [
  ...new Set([...Object.keys(props.options?.wordValues ?? {}), ...(props.problem?.words ?? [])]),
]);

function change(part: ImportOptions): void {
  const options = { ...props.options, ...part };
  emit('change', Object.values(options).some((value) => value !== undefined) ? options : undefined);
}

function orGuess<Value>(labels: Map<Value, string>): Choice<Value | undefined>[] {
  return [{ value: undefined, label: 'Automatic' }, ...[...labels].map(([value, label]) => ({ value, label }))];
}

function marksIn(text: string | undefined): string[] | undefined {
  return text
    ?.split('\n')
    .map((mark) => mark.trim())
    .filter(Boolean);
}
</script>

<template>
  <div class="options">
    <FormField v-if="sheets" label="Sheet">
      <ChoiceSelect
        :choices="[{ value: undefined, label: 'Automatic' }, ...choicesOfNames(sheets)]"
        :value="options?.sheet"
        @choose="change({ sheet: $event, headerRow: undefined })"
      />
    </FormField>
    <template v-else-if="!isLaidOut">
      <FormField label="Separator">
        <ChoiceSelect
          :choices="orGuess(SEPARATORS)"
          :value="options?.delimiter"
          @choose="change({ delimiter: $event })"
        />
      </FormField>
      <FormField label="Encoding">
        <ChoiceSelect :choices="orGuess(ENCODINGS)" :value="options?.encoding" @choose="change({ encoding: $event })" />
      </FormField>
      <FormField v-if="options?.rowNames !== undefined" label="Row names first">
        <ChoiceSelect :choices="orGuess(ROW_NAMES)" :value="options.rowNames" @choose="change({ rowNames: $event })" />
      </FormField>
    </template>
    <FormField label="Decimal mark">
      <ChoiceSelect :choices="orGuess(DECIMALS)" :value="options?.decimal" @choose="change({ decimal: $event })" />
    </FormField>
    <FormField label="Dates">
      <ChoiceSelect
        :choices="orGuess(DATE_ORDERS)"
        :value="options?.dateOrder"
        @choose="change({ dateOrder: $event })"
      />
    </FormField>
    <FormField v-if="!isLaidOut" label="Names on line">
      <NumberInput
        :value="options?.headerRow"
        :range="wholeRange(1, 10_000)"
        placeholder="Automatic"
        @enter="change({ headerRow: $event })"
      />
    </FormField>
    <FormField
      label="Also means missing"
      hint="One mark to a line, such as -99. Blanks and NA are known already."
      class="marks"
    >
      <TextInput :value="options?.missing?.join('\n')" :lines="2" @enter="change({ missing: marksIn($event) })" />
    </FormField>
    <FormField label="A level, not missing" hint="One mark to a line, such as NA for North America." class="marks">
      <TextInput :value="options?.notMissing?.join('\n')" :lines="2" @enter="change({ notMissing: marksIn($event) })" />
    </FormField>
    <FormField v-for="word in words" :key="word" :label="`Value of “${word}”`">
      <NumberInput :value="options?.wordValues?.[word]" @enter="change(withWordValue(options, word, $event))" />
    </FormField>
    <CheckBox
      v-if="!isLaidOut"
      class="marks"
      label="Keep rows that look like units, totals or notes"
      :checked="options?.keepAllRows"
      @toggle="change({ keepAllRows: $event || undefined })"
    />
    <CheckBox
      class="marks"
      label="Read 12% as 0.12"
      :checked="options?.percentAsFraction ?? !!sheets"
      @toggle="change({ percentAsFraction: $event || (sheets && false) })"
    />
    <FormField v-if="options?.unreadableAsMissing" label="Unreadable cells count as missing in" class="marks" group>
      <CheckList
        :names="options.unreadableAsMissing"
        :checked="options.unreadableAsMissing"
        @change="change({ unreadableAsMissing: $event.length ? $event : undefined })"
      />
    </FormField>
  </div>
</template>

<style scoped>
.options {
  padding-bottom: var(--space-2);
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(130px, 1fr));
  gap: var(--space-3);
}

.marks {
  grid-column: 1 / -1;
  max-width: 420px;
}
</style>
