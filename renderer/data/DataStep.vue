<script setup lang="ts">
import { provide } from 'vue';
import NoDraft from '../frame/NoDraft.vue';
import AppIcon from '../parts/AppIcon.vue';
import NoteBox from '../parts/NoteBox.vue';
import StepLayout from '../parts/StepLayout.vue';
import { BRIEF } from '../settings/brief';
import GroupsField from '../settings/GroupsField.vue';
import TargetField from '../settings/TargetField.vue';
import TaskField from '../settings/TaskField.vue';
import { TASK_FIELDS } from '../settings/task-fields';
import { useDraft } from '../stores/draft';
import { useNavigation } from '../stores/navigation';
import { useRun } from '../stores/run';
import { useTable } from '../stores/table';
import ColumnQuestions from './ColumnQuestions.vue';
import FileFields from './FileFields.vue';
import FilterField from './FilterField.vue';
import JoinCard from './JoinCard.vue';
import ModelSummary from './ModelSummary.vue';
import TableCard from './TableCard.vue';

const draft = useDraft();
const table = useTable();
const navigation = useNavigation();
const run = useRun();
provide(BRIEF, true);
</script>

<template>
  <StepLayout v-if="draft.current">
    <template #settings>
      <template v-if="table.info">
        <TaskField />
        <TargetField />
        <component :is="TASK_FIELDS[draft.settings.task]?.model ?? ModelSummary" />
        <GroupsField />
        <button @click="navigation.go('method')">Choose the method<AppIcon name="next" /></button>
        <hr />
      </template>
      <div class="stack-tight">
        <FilterField v-if="table.info" />
        <FileFields />
      </div>
    </template>
    <NoteBox v-if="table.mismatched" tone="warning">
      Your settings are kept, but the table now has none of their columns. Go back to the earlier file or way of reading
      it, or start again from a guess.
      <template #actions><button @click="table.guessAfresh">Guess the roles afresh</button></template>
    </NoteBox>
    <NoteBox v-else-if="table.editedSinceSave" tone="warning">
      This file differs from the one that the analysis was saved with, so results may differ from earlier ones.
    </NoteBox>
    <NoteBox v-else-if="table.info && !draft.current.file && !run.result && !run.problem" tone="info">
      The task, outcome, groups and roles start as guesses from the names and values. Check them, then press Run.
    </NoteBox>
    <template v-if="table.info">
      <JoinCard v-for="({ data }, index) in draft.current.join" :key="`${index} ${data.handle}`" :index="index" />
    </template>
    <ColumnQuestions />
    <TableCard />
  </StepLayout>
  <NoDraft v-else icon="data" />
</template>
