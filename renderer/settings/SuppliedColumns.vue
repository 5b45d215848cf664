<script setup lang="ts">
import { computed } from 'vue';
import { formatName } from '#shared/format';
import { setupOf } from '#shared/specs/catalogue';
import type { Output } from '#shared/specs/spec';
import { assignRole } from './assign';
import { choose } from './choose';
import ColumnField from './ColumnField.vue';
import OptionFields from './OptionFields.vue';
import { levelsOf, probabilityColumn, shownOutputs, suppliedModel, withProbability } from './roles';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';

/** Beyond these, probability columns are named in the analysis file. */
const MOST_CLASSES = 50;

const draft = useDraft();
const table = useTable();

const model = computed(() => suppliedModel(draft.settings));
const classes = computed(() => (draft.task.classes ? levelsOf(table.column(draft.settings.target)) : []));
const outputs = computed(() => shownOutputs(setupOf(draft.analysis), classes.value.length));

function chooseOutput(output: Output, name: string | undefined): void {
  if (name === undefined) choose({ model: { ...model.value, [output]: undefined } });
  else assignRole(name, output);
}

function chooseProbability(label: string, name: string | undefined): void {
  if (name === undefined) choose({ model: withProbability(model.value, classes.value, label) });
  else assignRole(name, `probability:${label}`);
}
</script>

<template>
  <template v-if="draft.analysis.model.kind === 'supplied'">
    <ColumnField
      v-for="label in classes.slice(0, MOST_CLASSES)"
      :key="label"
      :label="`Probability of ${formatName(label, Infinity)}`"
      mends="model.probabilities model.otherClass"
      :types="['number']"
      :none="model.otherClass === undefined ? 'None' : 'One minus the other'"
      :value="probabilityColumn(model, label)"
      @choose="chooseProbability(label, $event)"
    />
    <ColumnField
      v-for="output in outputs"
      :key="output"
      :label="draft.task.supplied.outputs[output]!.label"
      :mends="`model.${output}`"
      :types="['number']"
      none="None"
      :value="model[output]"
      @choose="chooseOutput(output, $event)"
    />
    <OptionFields of="model" main />
  </template>
</template>
