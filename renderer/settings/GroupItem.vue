<script setup lang="ts">
import { computed, ref, useTemplateRef } from 'vue';
import { balancesGroups } from '#shared/analysis/needs-fit';
import type { GroupSpec } from '#shared/analysis/schema';
import { PERIODS } from '#shared/calendar';
import { countOf } from '#shared/format';
import { fieldsOf } from '#shared/specs/option';
import { FEW_VALUES, type Values } from '#shared/specs/spec';
import { readTypedNumbers, writeTypedNumbers } from '#shared/typed-number';
import AppIcon from '../parts/AppIcon.vue';
import ChoiceSelect from '../parts/ChoiceSelect.vue';
import TextInput from '../parts/TextInput.vue';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';
import { groupLevels, withGroups } from './groups';
import MergeEditor from './MergeEditor.vue';
import OptionField from './OptionField.vue';

const props = defineProps<{ group: GroupSpec }>();
const emit = defineEmits<{ remove: [] }>();

const PERIOD_CHOICES = PERIODS.map((value) => ({ value, label: `By ${value}` }));

const draft = useDraft();
const table = useTable();
const refusal = ref<string>();
const item = useTemplateRef('item');

const column = computed(() => table.column(props.group.column));
const banded = computed(() => !!props.group.cuts || (column.value?.type === 'number' && column.value.distinct > 2));
const dated = computed(() => !!props.group.period || column.value?.type === 'date');
const auditedOnly = computed(
  () => balancesGroups(draft.analysis) && !draft.analysis.balanceOn.includes(props.group.column),
);
const size = computed(() => {
  if (props.group.period || props.group.merge) return '';
  if (props.group.cuts) return countOf(props.group.cuts.length + 1, 'band');
  const distinct = column.value?.distinct;
  if (distinct === undefined) return '';
  return banded.value && distinct > FEW_VALUES ? 'needs bands' : countOf(distinct, 'value');
});

function replace(group: GroupSpec): void {
  draft.change(withGroups(draft.settings, draft.analysis, [group]));
}

function balanceToo(): void {
  draft.change({ balanceOn: [...draft.analysis.balanceOn, props.group.column] });
  item.value?.focus();
}

function enterCuts(text: string | undefined): void {
  const { value: cuts, refusal: why } = readTypedNumbers(text ?? '', table.decimal);
  refusal.value = why;
  // The group's other options may name a band, which new cuts do away with.
  if (cuts) replace({ column: props.group.column, cuts: cuts.length ? cuts : undefined });
}
</script>

<template>
  <li ref="item" tabindex="-1">
    <div class="line">
      <span class="name grow" :title="group.column">{{ group.column }}</span>
      <span class="hint fixed">{{ size }}</span>
      <button class="quiet" :aria-label="`Remove ${group.column} from the groups`" @click="emit('remove')">
        <AppIcon name="close" />
      </button>
    </div>
    <label v-if="banded" class="line cuts">
      <span class="hint fixed"
        >Cut<span class="unseen"> {{ group.column }}</span> at</span
      >
      <TextInput
        :value="group.cuts && writeTypedNumbers(group.cuts, table.decimal)"
        placeholder="such as 40; 65"
        :aria-invalid="!!refusal"
        @enter="enterCuts"
      />
    </label>
    <div v-if="dated" class="cuts">
      <ChoiceSelect
        :aria-label="`Period of ${group.column}`"
        :choices="PERIOD_CHOICES"
        :value="group.period"
        placeholder="Choose a period…"
        @choose="replace({ column: group.column, period: $event })"
      />
    </div>
    <MergeEditor :group="group" @change="replace" @leave="item?.focus()" />
    <OptionField
      v-for="field in fieldsOf(draft.task.adds.group)"
      :key="field.key"
      :field="field"
      :value="(group as Values)[field.key]"
      parent="groups"
      :levels="groupLevels(group, column)"
      class="option"
      @change="replace({ ...group, [field.key]: $event })"
    />
    <p v-if="auditedOnly" class="line hint">
      <span class="grow">Audited only</span>
      <button class="link" :aria-label="`Balance it too: ${group.column}`" @click="balanceToo">Balance it too</button>
    </p>
    <p v-if="refusal" class="refusal" role="alert">{{ refusal }} Nothing was changed.</p>
  </li>
</template>

<style scoped>
li {
  padding: 2px 2px 2px var(--space-2);
  border-radius: var(--radius);
  background: var(--accent-soft);
}

button.quiet {
  padding-inline: var(--space-1);
}

button.link {
  margin-right: var(--space-1);
}

.refusal {
  padding: 0 var(--space-1) var(--space-1) 0;
}

.fixed {
  flex: none;
}

.cuts {
  padding: 0 var(--space-1) var(--space-1) 0;
}

.option {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  align-items: center;
  gap: var(--space-1) var(--space-2);
  padding: 0 var(--space-1) var(--space-1) 0;
}

.option :deep(.label) {
  color: var(--muted);
  font-size: var(--small);
  font-weight: 400;
}

.option :deep(.notes) {
  grid-column: 1 / -1;
}

.option :deep(select),
.cuts select {
  width: 100%;
}

.cuts :is(input, select) {
  min-height: 26px;
  padding-block: 2px;
}
</style>
