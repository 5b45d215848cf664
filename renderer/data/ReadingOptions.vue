<script setup lang="ts">
import type { ImportOptions } from '#shared/analysis/import';
import type { Dialect } from '#shared/table-info';
import CheckBox from '../parts/CheckBox.vue';
import CheckList from '../parts/CheckList.vue';
import { choicesOfNames, type Choice } from '../parts/choice';
import ChoiceSelect from '../parts/ChoiceSelect.vue';
import FormField from '../parts/FormField.vue';
import { wholeRange } from '../parts/number-range';
import NumberInput from '../parts/NumberInput.vue';
import TextInput from '../parts/TextInput.vue';
import { DATE_ORDERS, DECIMALS, ENCODINGS, SEPARATORS } from './reading';

/** `dialect` holds the guesses, when the file could be read. */
const props = defineProps<{ options: ImportOptions | undefined; dialect?: Dialect }>();
const emit = defineEmits<{ change: [options: ImportOptions | undefined] }>();

function change(part: ImportOptions): void {
  const options = { ...props.options, ...part };
  emit('change', Object.values(options).some((value) => value !== undefined) ? options : undefined);
}

function orGuess<Value>(labels: Map<Value, string>): Choice<Value | undefined>[] {
  return [{ value: undefined, label: 'Automatic' }, ...[...labels].map(([value, label]) => ({ value, label }))];
}

function enterMarks(text: string | undefined): void {
  change({
    missing: text
      ?.split('\n')
      .map((mark) => mark.trim())
      .filter(Boolean),
  });
}
</script>

<template>
  <div class="options">
    <FormField v-if="dialect?.sheets" label="Sheet">
      <ChoiceSelect
        :choices="choicesOfNames(dialect.sheets)"
        :value="options?.sheet ?? dialect.sheet"
        @choose="change({ sheet: $event })"
      />
    </FormField>
    <template v-if="dialect?.format !== 'xlsx'">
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
    <FormField label="Names on line">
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
      <TextInput :value="options?.missing?.join('\n')" :lines="2" @enter="enterMarks" />
    </FormField>
    <CheckBox
      class="marks"
      label="Read 12% as 0.12"
      :checked="options?.percentAsFraction"
      @toggle="change({ percentAsFraction: $event || undefined })"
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
