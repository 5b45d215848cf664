<script setup lang="ts">
import { computed } from 'vue';
import { asChallenger } from '#shared/analysis/challengers';
import { whyNot } from '#shared/analysis/compatibility';
import type { Model } from '#shared/analysis/model';
import { formatName } from '#shared/format';
import { setupOf } from '#shared/specs/catalogue';
import { fieldsOf } from '#shared/specs/option';
import type { Output, Values } from '#shared/specs/spec';
import { CHOICES } from '#shared/wording/choices';
import CheckBox from '../parts/CheckBox.vue';
import ChoiceSelect from '../parts/ChoiceSelect.vue';
import FormField from '../parts/FormField.vue';
import TextInput from '../parts/TextInput.vue';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';
import { type Challenger, UNNAMED } from './challengers';
import { offered } from './choose';
import ColumnField from './ColumnField.vue';
import { levelsOf, probabilityColumn, shownOutputs, suppliedModel, withProbability } from './roles';

const props = defineProps<{ challenger: Challenger }>();
/** Undefined removes it. */
const emit = defineEmits<{ change: [challenger: Challenger | undefined] }>();

/** Beyond these, probability columns are named in the analysis file. */
const MOST_CLASSES = 50;

const draft = useDraft();
const table = useTable();
const model = computed(() => suppliedModel(props.challenger));
const setup = computed(() => setupOf(asChallenger(draft.analysis, props.challenger.model as Model)));
const classes = computed(() => (draft.task.classes ? levelsOf(table.column(draft.settings.target)) : []));

const kinds = computed(() =>
  offered(CHOICES.model, 'model', (kind) => ({ kind })).map((choice) => ({
    ...choice,
    whyNot: whyNot({ ...draft.settings, challengers: undefined }, { model: { kind: choice.value } }),
  })),
);

/** How the task reads a supplied column: reversed, say. */
const readings = computed(() =>
  fieldsOf(draft.task.adds.model ?? {}).filter(({ shown }) => shown?.(setup.value) ?? true),
);

/** A challenger that has no name yet takes that of its first column. */
function setModel(next: Challenger['model'], column?: string): void {
  const { name } = props.challenger;
  const isFree = column && !draft.settings.challengers?.some((other) => other.name === column);
  emit('change', { name: isFree && UNNAMED.test(name) ? column : name, model: next });
}

function setOutput(output: Output, column: string | undefined): void {
  const chosen = { kind: 'supplied' as const, [output]: column };
  const joined = draft.task.supplied.withOutput?.(setup.value, chosen).model as Challenger['model'] | undefined;
  setModel(joined ?? chosen, column);
}
</script>

<template>
  <div class="stack challenger" role="group" :aria-label="`Challenger ${challenger.name}`">
    <FormField label="Name">
      <TextInput :value="challenger.name" @enter="emit('change', { ...challenger, name: $event ?? '' })" />
    </FormField>
    <FormField label="Kind">
      <ChoiceSelect :choices="kinds" :value="challenger.model.kind" @choose="setModel({ kind: $event })" />
    </FormField>
    <template v-if="challenger.model.kind === 'supplied'">
      <ColumnField
        v-for="label in classes.slice(0, MOST_CLASSES)"
        :key="label"
        :label="`Its probability of ${formatName(label, Infinity)}`"
        mends=""
        :types="['number']"
        :none="model.otherClass === undefined ? 'None' : 'One minus the other'"
        :value="probabilityColumn(model, label)"
        @choose="setModel(withProbability(model, classes, label, $event))"
      />
      <ColumnField
        v-for="output in shownOutputs(setup, classes.length)"
        :key="output"
        :label="`Its ${draft.task.supplied.outputs[output]!.label.toLowerCase()}`"
        mends=""
        :types="['number']"
        none="None"
        :value="model[output]"
        @choose="setOutput(output, $event)"
      />
      <CheckBox
        v-for="{ key, label } in readings"
        :key="key"
        :label="label"
        :checked="Boolean((model as Values)[key])"
        @toggle="setModel({ ...model, [key]: $event || undefined })"
      />
    </template>
    <button class="link remove" :aria-label="`Remove ${challenger.name}`" @click="emit('change', undefined)">
      Remove
    </button>
  </div>
</template>

<style scoped>
.challenger {
  gap: var(--space-2);
  margin-bottom: var(--space-1);
  padding: var(--space-3);
  border-radius: var(--radius);
  background: var(--page);
}

.remove {
  align-self: flex-start;
}
</style>
