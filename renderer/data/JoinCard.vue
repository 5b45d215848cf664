<script setup lang="ts">
import { computed } from 'vue';
import { countOf, formatCount, formatList, formatName } from '#shared/format';
import { whyUnmatched } from '#shared/wording/joins';
import FoldAway from '../parts/FoldAway.vue';
import NoteBox from '../parts/NoteBox.vue';
import PanelCard from '../parts/PanelCard.vue';
import { changedNote } from '../settings/choose';
import SettingField from '../settings/SettingField.vue';
import { useDraft } from '../stores/draft';
import { useJoins } from '../stores/joins';
import { useProblems } from '../stores/problems';
import { useTable } from '../stores/table';
import JoinKeys from './JoinKeys.vue';
import ReadingOptions from './ReadingOptions.vue';

const props = defineProps<{ index: number }>();

const draft = useDraft();
const table = useTable();
const joins = useJoins();
const problems = useProblems();

const join = computed(() => joins.all[props.index]);
const info = computed(() => table.info?.joins?.[props.index] ?? {});
const isLost = computed(() => info.value.problem?.code === 'file-missing');

/** The key may be a column that an earlier file added. */
const own = computed(() => table.namesOf().filter((name) => (table.originOf(name)?.index ?? -1) < props.index));

const readingProblem = computed(() => problems.all.find(({ key }) => key?.startsWith(`join.${props.index}.import`)));

const summary = computed(() => {
  const { read, made } = info.value;
  if (!read || !made) return read && countOf(read.rows, 'row');
  const { rows } = table.info!;
  const matched = made.unmatched.rows > 0 ? `${formatCount(rows - made.unmatched.rows)} of` : 'All';
  const names = made.columns.map(([, name]) => formatName(name, 30));
  return `${matched} ${countOf(rows, 'row')} matched · adds ${formatList(names, 5) || 'no column'}`;
});

const unmatched = computed(() => {
  const found = info.value.made?.unmatched;
  if (!found?.rows) return undefined;
  const lack = `${countOf(found.rows, 'row has', 'rows have')} no partner, and so no value in these columns.`;
  return [lack, ...whyUnmatched(found)].join(' ');
});

const edited = computed(() => {
  const [saved, now] = [draft.job?.join?.[props.index].dataSha256, info.value.read?.sha256];
  return !!saved && !!now && saved.toLowerCase() !== now;
});
</script>

<template>
  <PanelCard :title="`Columns from ${join.data.name}`" :hint="summary">
    <template #actions>
      <button @click="joins.replace(index)">{{ isLost ? 'Locate the file…' : 'Use another file…' }}</button>
      <button :aria-label="`Remove ${join.data.name}`" @click="joins.remove(index)">Remove</button>
    </template>
    <SettingField label="Key" :mends="`join.${index}`" group>
      <JoinKeys
        v-if="info.read"
        :on="join.on"
        :own="own"
        :others="info.read.columns"
        :file="join.data.name"
        @change="draft.changeJoin(index, { on: $event })"
      />
    </SettingField>
    <NoteBox v-if="unmatched" tone="warning">{{ unmatched }}</NoteBox>
    <NoteBox v-if="edited" tone="warning">
      This file differs from the one that the analysis was saved with, so results may differ from earlier ones.
    </NoteBox>
    <div v-if="draft.current?.newData || join.newData" class="row">
      <span>For the new rows: {{ (join.newData ?? join.data).name }}</span>
      <button class="link" @click="joins.chooseForNewRows(index)">Choose another file…</button>
      <button v-if="join.newData" class="link" @click="draft.changeJoin(index, { newData: undefined })">
        Use the same file
      </button>
    </div>
    <FoldAway
      v-if="!isLost"
      title="Read it another way"
      :note="changedNote(...Object.values(join.import ?? {}))"
      :open="!!readingProblem || undefined"
    >
      <ReadingOptions
        :options="join.import"
        :dialect="info.read?.dialect"
        :problem="readingProblem"
        @change="draft.changeJoin(index, { import: $event })"
      />
      <ul v-if="info.read?.notices.length" class="bullets">
        <li v-for="(notice, i) in info.read.notices" :key="i">{{ notice.message }}</li>
      </ul>
    </FoldAway>
  </PanelCard>
</template>
