<script setup lang="ts">
import { computed } from 'vue';
import { guaranteeOf } from '#shared/wording/guarantee';
import FoldAway from '../parts/FoldAway.vue';
import NoteBox from '../parts/NoteBox.vue';
import PanelCard from '../parts/PanelCard.vue';
import { useDraft } from '../stores/draft';
import { useNavigation } from '../stores/navigation';

const draft = useDraft();
const navigation = useNavigation();
const guarantee = computed(() => guaranteeOf(draft.analysis));
</script>

<template>
  <PanelCard title="What these settings guarantee">
    <template #actions>
      <button class="link" @click="navigation.openHelp('guarantee')">How it works</button>
    </template>
    <p v-if="guarantee.holds" class="statement">{{ guarantee.statement }}</p>
    <NoteBox v-else tone="warning">{{ guarantee.statement }}</NoteBox>
    <FoldAway title="What it assumes, and what it does not say">
      <div v-for="(lines, title) in { 'It assumes': guarantee.assumes, 'It says': guarantee.doesNotSay }" :key="title">
        <h3>{{ title }}</h3>
        <ul class="bullets">
          <li v-for="line in lines" :key="line">{{ line }}</li>
        </ul>
      </div>
    </FoldAway>
  </PanelCard>
</template>

<style scoped>
.statement {
  font-size: 14px;
}
</style>
