<script setup lang="ts">
import { computed, onMounted, useTemplateRef } from 'vue';
import { HELP_PAGES } from '#shared/help/pages';
import AppIcon from '../parts/AppIcon.vue';
import { useNavigation } from '../stores/navigation';
import HelpBlock from './HelpBlock.vue';

const TOPICS = HELP_PAGES.flatMap((page) => page.topics);

const navigation = useNavigation();
const dialog = useTemplateRef('dialog');
const topic = computed(() => TOPICS.find(({ id }) => id === navigation.helpTopic) ?? TOPICS[0]);

onMounted(() => dialog.value!.showModal());
</script>

<template>
  <dialog ref="dialog" aria-label="Help" closedby="any" @close="navigation.helpOpen = false">
    <nav class="stack" aria-label="Topics">
      <div v-for="page in HELP_PAGES" :key="page.id">
        <p class="hint page">{{ page.title }}</p>
        <ul>
          <li v-for="{ id, title } in page.topics" :key="id">
            <button
              :aria-current="id === topic.id || undefined"
              :autofocus="id === topic.id"
              @click="navigation.helpTopic = id"
            >
              {{ title }}
            </button>
          </li>
        </ul>
      </div>
    </nav>
    <article :key="topic.id" class="stack" tabindex="0" :aria-label="topic.title">
      <h2>{{ topic.title }}</h2>
      <HelpBlock v-for="(block, i) in topic.blocks" :key="i" :block="block" />
    </article>
    <button class="quiet close" aria-label="Close the help" @click="dialog!.close()"><AppIcon name="close" /></button>
  </dialog>
</template>

<style scoped>
dialog {
  width: min(1000px, 96vw);
  max-width: none;
  height: min(760px, 92vh);
  max-height: none;
  padding: 0;
  overflow: hidden;
  border: 1px solid var(--line);
  border-radius: var(--radius-large);
  background: var(--surface);
  color: inherit;
  box-shadow: var(--shadow);
}

dialog[open] {
  display: flex;
}

::backdrop {
  background: #0007;
}

nav {
  flex: none;
  width: min(240px, 30%);
  padding: var(--space-4) var(--space-2);
  overflow-y: auto;
  background: var(--sunken);
}

.page {
  padding: 0 var(--space-2) var(--space-1);
  font-weight: 600;
}

nav button {
  justify-content: start;
  width: 100%;
  min-height: 26px;
  padding: 3px var(--space-2);
  border: 0;
  background: none;
  font-weight: 400;
  text-align: left;
}

nav button:is(:hover, [aria-current]) {
  background: var(--surface);
}

nav [aria-current] {
  color: var(--accent);
}

article {
  flex: 1;
  padding: var(--space-5);
  overflow-y: auto;
  font-size: 14px;
  outline-offset: -2px;
}

h2 {
  padding-right: var(--space-5);
  font-size: var(--huge);
}

.close {
  position: absolute;
  top: var(--space-3);
  right: var(--space-4);
}
</style>
