<script setup lang="ts">
import { computed } from 'vue';
import { likelyOutput } from '#shared/specs/tasks/risk-choices';
import CheckBox from '../../parts/CheckBox.vue';
import ChoiceSelect from '../../parts/ChoiceSelect.vue';
import { type Choice, choicesOfNames } from '../../parts/choice';
import { assignRole } from '../../settings/assign';
import { choose } from '../../settings/choose';
import { suppliedModel } from '../../settings/roles';
import SettingField from '../../settings/SettingField.vue';
import { useDraft } from '../../stores/draft';
import { useTable } from '../../stores/table';

type Scale = 'probability' | 'percent' | 'score';

const SCALES: Choice<Scale>[] = [
  { value: 'probability', label: 'A probability, 0 to 1' },
  { value: 'percent', label: 'A probability in per cent' },
  { value: 'score', label: 'Points or a grade' },
];

const draft = useDraft();
const table = useTable();

const model = computed(() => suppliedModel(draft.settings));
const column = computed(() => model.value.prediction ?? model.value.score);
const scale = computed<Scale>(() =>
  model.value.score ? 'score' : model.value.percentages ? 'percent' : 'probability',
);
const columns = computed<Choice<string | undefined>[]>(() => [
  { value: undefined, label: 'None: fit a model' },
  ...choicesOfNames(table.namesOf('number').filter((name) => name !== draft.settings.target)),
]);

function chooseColumn(name: string | undefined): void {
  if (name === undefined) return choose({ model: { kind: 'auto' } });
  const { output, percentages } = likelyOutput(table.column(name)!);
  assignRole(name, output);
  if (percentages !== model.value.percentages) choose({ model: { ...model.value, percentages } });
}

function chooseScale(chosen: Scale): void {
  choose({
    model: {
      kind: 'supplied',
      [chosen === 'score' ? 'score' : 'prediction']: column.value,
      percentages: chosen === 'percent' || undefined,
      reversed: model.value.reversed,
    },
  });
}
</script>

<template>
  <SettingField label="Risk or score to audit" mends="model features" group>
    <ChoiceSelect aria-label="Column of the risk or score" :choices="columns" :value="column" @choose="chooseColumn" />
    <template v-if="column">
      <ChoiceSelect aria-label="What the column holds" :choices="SCALES" :value="scale" @choose="chooseScale" />
      <CheckBox
        label="Lower means riskier"
        :checked="model.reversed"
        @toggle="choose({ model: { ...model, reversed: $event || undefined } })"
      />
    </template>
  </SettingField>
</template>
