<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import type { Difficulty } from '#shared/analysis/difficulty';
import CheckBox from '../parts/CheckBox.vue';
import CheckList from '../parts/CheckList.vue';
import FoldAway from '../parts/FoldAway.vue';
import { POSITIVE, wholeRange } from '../parts/number-range';
import { changedNote, choose } from '../settings/choose';
import ColumnField from '../settings/ColumnField.vue';
import NumberField from '../settings/NumberField.vue';
import SettingField from '../settings/SettingField.vue';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';
import type { OptionsOf } from './options';

const draft = useDraft();
const table = useTable();
const u = computed(() => draft.analysis.u);
const note = computed(() => changedNote(...Object.values({ ...draft.settings.u, kind: undefined, column: undefined })));
/** The first tick is held here, since an ensemble needs two columns. */
const members = ref<string[]>([]);

watch(u, (now) => now.kind === 'ensemble' && now.columns && (members.value = now.columns), { immediate: true });

function tune(options: OptionsOf<Difficulty>): void {
  choose({ u: { ...draft.settings.u, ...options } as Difficulty });
}

function chooseMembers(columns: string[]): void {
  members.value = columns;
  tune(columns.length > 1 ? { columns, members: undefined } : { columns: undefined });
}
</script>

<template>
  <FoldAway v-if="u.kind !== 'none'" title="Tune the difficulty" :note="note">
    <template v-if="u.kind === 'window'">
      <ColumnField
        label="Slide along"
        mends="u.column"
        none="The prediction"
        :types="['number', 'date']"
        :value="u.column"
        @choose="tune({ column: $event })"
      />
      <div class="fields">
        <NumberField
          label="Half-width"
          mends="u.epsilon"
          placeholder="Automatic"
          :value="u.epsilon"
          :range="POSITIVE"
          @enter="tune({ epsilon: $event })"
        />
        <NumberField
          label="Fewest rows"
          mends="u.minRows"
          :value="u.minRows"
          :range="wholeRange(2, 1_000_000)"
          @enter="tune({ minRows: $event })"
        />
      </div>
      <CheckBox
        label="Use the spread of the outcome, not of the errors"
        :checked="u.of === 'target'"
        @toggle="tune({ of: $event ? 'target' : undefined })"
      />
    </template>
    <NumberField
      v-if="u.kind === 'knn'"
      label="Neighbours"
      mends="u.neighbours"
      :value="u.neighbours"
      :range="wholeRange(2, 1000)"
      @enter="tune({ neighbours: $event })"
    />
    <div v-if="u.kind === 'perturbation'" class="fields">
      <NumberField
        label="Jitter"
        mends="u.sigma"
        hint="Of each feature’s spread."
        percent
        :value="u.sigma"
        :range="POSITIVE"
        @enter="tune({ sigma: $event })"
      />
      <NumberField
        label="Draws"
        mends="u.draws"
        :value="u.draws"
        :range="wholeRange(2, 1000)"
        @enter="tune({ draws: $event })"
      />
    </div>
    <template v-if="u.kind === 'ensemble'">
      <NumberField
        v-if="!u.columns"
        label="Refits"
        mends="u.members"
        :placeholder="draft.analysis.model.kind === 'forest' ? 'Its own trees' : '10'"
        :value="u.members"
        :range="wholeRange(2, 1000)"
        @enter="tune({ members: $event })"
      />
      <SettingField label="Or other models’ predictions" mends="u.columns" hint="Tick two columns or more." group>
        <CheckList
          :names="table.namesOf('number').filter((name) => name !== draft.settings.target)"
          :checked="members"
          @change="chooseMembers"
        />
      </SettingField>
    </template>
    <NumberField
      label="Floor"
      mends="u.floor"
      hint="No row counts as easier than this."
      :placeholder="u.kind === 'column' ? 'None' : 'Automatic'"
      :value="u.floor"
      :range="POSITIVE"
      @enter="tune({ floor: $event })"
    />
  </FoldAway>
</template>
