<script setup lang="ts">
import { computed, ref } from 'vue';
import { countOf, formatCount } from '#shared/format';
import { foldName } from '#shared/names';
import FoldAway from '../parts/FoldAway.vue';
import PanelCard from '../parts/PanelCard.vue';
import SegmentedChoice from '../parts/SegmentedChoice.vue';
import { changedNote } from '../settings/choose';
import { useDraft } from '../stores/draft';
import { useJoins } from '../stores/joins';
import { useProblems } from '../stores/problems';
import { useTable } from '../stores/table';
import BulkFeatures from './BulkFeatures.vue';
import ColumnTable from './ColumnTable.vue';
import PreviewTable from './PreviewTable.vue';
import { describeReading } from './reading';
import ReadingOptions from './ReadingOptions.vue';

const VIEWS = [
  { value: 'columns', label: 'Columns' },
  { value: 'preview', label: 'First rows' },
];
/** A file may have 5,000 columns, and each has controls of its own. */
const PAGE = 60;

const draft = useDraft();
const table = useTable();
const joins = useJoins();
const problems = useProblems();
const view = ref('columns');
const search = ref('');
const limit = ref(PAGE);

const found = computed(() => table.columns.filter(({ name }) => foldName(name).includes(foldName(search.value))));
const shown = computed(() => found.value.slice(0, limit.value));

/** Notes that rows or levels were left out are shown unasked. */
const leavesOut = computed(() => table.info?.notices.some(({ code, marks }) => marks?.length || code.endsWith('-row')));

function keepMark(mark: string): void {
  const options = draft.settings.import;
  draft.change({ import: { ...options, notMissing: [...(options?.notMissing ?? []), mark] } });
}
</script>

<template>
  <PanelCard
    v-if="table.problem?.key !== 'data'"
    title="The table as it was read"
    :hint="table.info && describeReading(table.info)"
  >
    <template v-if="table.info" #actions>
      <input
        v-if="table.columns.length > 15"
        v-model="search"
        type="search"
        placeholder="Find a column"
        aria-label="Find a column"
      />
      <SegmentedChoice v-model="view" label="View" :choices="VIEWS" />
    </template>
    <div class="reading">
      <button v-if="table.info" class="link add" @click="joins.choose">Add columns from another file…</button>
      <FoldAway
        title="Read it another way"
        :note="changedNote(...Object.values(draft.settings.import ?? {}))"
        :open="!!table.problem || undefined"
      >
        <ReadingOptions
          :options="draft.settings.import"
          :dialect="table.info?.dialect"
          :problem="table.problem ?? problems.all.find(({ words, key }) => words && !key?.startsWith('join'))"
          @change="draft.change({ import: $event })"
        />
      </FoldAway>
      <FoldAway
        v-if="table.info?.notices.length"
        :title="`${countOf(table.info.notices.length, 'note')} from reading it`"
        note="They go into the report"
        :open="leavesOut || undefined"
      >
        <ul class="bullets">
          <li v-for="(notice, i) in table.info.notices" :key="i">
            {{ notice.message }}
            <button v-for="mark in notice.marks" :key="mark" class="keep" @click="keepMark(mark)">
              Keep “{{ mark }}” as a level
            </button>
          </li>
        </ul>
      </FoldAway>
    </div>
    <template v-if="table.info">
      <BulkFeatures v-if="view === 'columns'" :found="found" />
      <p v-if="!shown.length" class="muted">No column has such a name.</p>
      <ColumnTable v-else-if="view === 'columns'" :columns="shown" :rows="table.info.rows" />
      <PreviewTable v-else :table="table.info" :columns="shown" />
      <button v-if="found.length > limit" class="link" @click="limit += PAGE">
        Show more of the {{ formatCount(found.length) }} columns
      </button>
    </template>
  </PanelCard>
</template>

<style scoped>
input[type='search'] {
  width: 150px;
}

.reading {
  position: relative;
}

/* On the line of the first fold. */
.add {
  position: absolute;
  top: var(--space-1);
  right: 0;
}

.keep {
  margin-left: var(--space-2);
}
</style>
