<script setup lang="ts">
import { computed } from 'vue';
import type { Split } from '#shared/analysis/schema';
import type { ColumnType } from '#shared/table-info';
import { CHOICES } from '#shared/wording/choices';
import FoldAway from '../parts/FoldAway.vue';
import ChoiceField from '../settings/ChoiceField.vue';
import { choicesOf, choose } from '../settings/choose';
import ColumnField from '../settings/ColumnField.vue';
import NumberField from '../settings/NumberField.vue';
import { levelsOf } from '../settings/roles';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';
import type { OptionsOf } from './options';

const SHARE = { min: 0, below: 100 };

const draft = useDraft();
const table = useTable();
const split = computed(() => draft.analysis.split);

const COLUMN_TYPES: Record<'column' | 'ordered', ColumnType[]> = { column: ['category'], ordered: ['date', 'number'] };
/** The column of a split is no feature, so only one that looks made for it is taken unasked. */
const likelyColumns = computed(() => ({
  column: table.columns.find((column) => levelsOf(column).some((level) => /^(calibration|test)$/i.test(level)))?.name,
  ordered: table.namesOf('date').at(0),
}));
const choices = computed(() =>
  choicesOf(CHOICES.split).map((choice) => ({
    ...choice,
    whyNot:
      choice.value === 'random' || table.namesOf(...COLUMN_TYPES[choice.value]).length
        ? undefined
        : 'The file has no such column.',
  })),
);
const note = computed(() =>
  [CHOICES.split[split.value.kind].label, split.value.unit && 'by patient'].filter(Boolean).join(', '),
);

function chooseKind(kind: Split['kind']): void {
  const { unit } = split.value;
  choose({ split: kind === 'random' ? { kind, unit } : { kind, unit, column: likelyColumns.value[kind] ?? '' } });
}

function tune(options: OptionsOf<Split>): void {
  choose({ split: { kind: 'random', ...draft.settings.split, ...options } as Split });
}
</script>

<template>
  <FoldAway title="Split of the rows" :note="note">
    <ChoiceField
      label="Split"
      mends="split"
      :wording="CHOICES.split"
      :choices="choices"
      :value="split.kind"
      @choose="chooseKind"
    />
    <ColumnField
      v-if="split.kind !== 'random'"
      :label="split.kind === 'column' ? 'Column that names the part' : 'In order of'"
      mends="split.column"
      :types="COLUMN_TYPES[split.kind]"
      :value="split.column"
      @choose="tune({ column: $event })"
    />
    <div class="fields">
      <template v-if="split.kind !== 'column'">
        <NumberField
          label="Train"
          mends="split.train"
          percent
          :value="split.train"
          :range="SHARE"
          @enter="tune({ train: $event })"
        />
        <NumberField
          label="Calibration"
          mends="split.calibration"
          hint="The rest are test rows."
          percent
          :value="split.calibration"
          :range="SHARE"
          @enter="tune({ calibration: $event })"
        />
      </template>
      <NumberField
        label="Seed"
        mends="seed"
        hint="Fixes every random draw."
        :value="draft.analysis.seed"
        :range="{ whole: true }"
        @enter="draft.change({ seed: $event })"
      />
    </div>
    <ColumnField
      label="Patient id"
      mends="split.unit"
      none="None: each row is a different case"
      hint="Rows that share it stay in one part, and count once in the audit."
      :value="split.unit"
      @choose="tune({ unit: $event })"
    />
  </FoldAway>
</template>
