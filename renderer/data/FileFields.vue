<script setup lang="ts">
import AppIcon from '../parts/AppIcon.vue';
import FoldAway from '../parts/FoldAway.vue';
import SettingField from '../settings/SettingField.vue';
import { useDraft } from '../stores/draft';
import { useOpening } from '../stores/opening';
import { useTable } from '../stores/table';

const draft = useDraft();
const table = useTable();
const opening = useOpening();

async function chooseNewData(): Promise<void> {
  const newData = await opening.chooseTable();
  if (newData) draft.revise({ newData });
}
</script>

<template>
  <template v-if="draft.current">
    <FoldAway title="New rows" :note="draft.current.newData && '1 file'" :open="!!draft.current.newData">
      <SettingField
        :label="draft.task.newRows"
        mends="newData"
        hint="A second table with the same columns. It needs no outcome."
        group
      >
        <div v-if="draft.current.newData" class="line">
          <span class="name grow" :title="draft.current.newData.name">{{ draft.current.newData.name }}</span>
          <button class="quiet" aria-label="Remove the new rows" @click="draft.revise({ newData: undefined })">
            <AppIcon name="close" />
          </button>
        </div>
        <button @click="chooseNewData">{{ draft.current.newData ? 'Choose another file…' : 'Choose a file…' }}</button>
      </SettingField>
    </FoldAway>
    <FoldAway title="Data file">
      <SettingField label="In use" mends="data" hint="Another file takes over these settings." group>
        <span class="name" :title="draft.current.data.name">{{ draft.current.data.name }}</span>
        <button @click="opening.replaceData">{{ table.info ? 'Use another file…' : 'Locate the file…' }}</button>
      </SettingField>
    </FoldAway>
  </template>
</template>
