<script setup lang="ts">
import { computed, nextTick, ref, useTemplateRef } from 'vue';
import type { GroupSpec } from '#shared/analysis/schema';
import { formatList } from '#shared/format';
import { MISSING_LEVEL } from '#shared/wording/cohort';
import { mergedLevelName, withMerged, withoutReference } from '#shared/wording/merges';
import AppIcon from '../parts/AppIcon.vue';
import CheckList from '../parts/CheckList.vue';
import { useTable } from '../stores/table';
import { groupLevels } from './groups';

const props = defineProps<{ group: GroupSpec }>();
const emit = defineEmits<{ change: [group: GroupSpec]; leave: [] }>();

const table = useTable();
const form = useTemplateRef('form');
const opener = useTemplateRef('opener');
const editing = ref(false);
const chosen = ref<string[]>([]);
const name = ref('');

const merges = computed(() => Object.entries(props.group.merge ?? {}));

const levels = computed(() => {
  const info = table.column(props.group.column);
  const named = groupLevels(props.group, info);
  const hasBlanks = !!info?.missing && !merges.value.some(([, parts]) => parts.includes(MISSING_LEVEL));
  return hasBlanks && named.length > 0 ? [...named, MISSING_LEVEL] : named;
});

const picked = computed(() => levels.value.filter((level) => chosen.value.includes(level)));
const suggestion = computed(() => mergedLevelName(picked.value, levels.value));

async function open(): Promise<void> {
  editing.value = true;
  await nextTick();
  form.value?.querySelector('input')?.focus();
}

/** The control that had the focus is gone. So is the opener, when too few levels are left to merge. */
async function restoreFocus(): Promise<void> {
  await nextTick();
  if (opener.value) opener.value.focus();
  else emit('leave');
}

function close(): void {
  editing.value = false;
  chosen.value = [];
  name.value = '';
  void restoreFocus();
}

function merge(): void {
  emit('change', withMerged(props.group, picked.value, name.value.trim() || suggestion.value));
  close();
}

function undo(merged: string): void {
  const left = merges.value.filter(([other]) => other !== merged);
  emit('change', {
    ...withoutReference(props.group, [merged]),
    merge: left.length > 0 ? Object.fromEntries(left) : undefined,
  });
  void restoreFocus();
}
</script>

<template>
  <p v-for="[merged, parts] in merges" :key="merged" class="line hint">
    <span class="name grow" :title="`${merged}: ${formatList(parts.map(String))}`">
      {{ merged === parts.join(' + ') ? `Merged: ${merged}` : `${merged}: ${formatList(parts.map(String))}` }}
    </span>
    <button class="quiet" :aria-label="`Undo the merge into ${merged}`" @click="undo(merged)">
      <AppIcon name="close" />
    </button>
  </p>
  <form
    v-if="editing"
    ref="form"
    class="stack-tight"
    :aria-label="`Merge levels of ${group.column}`"
    @submit.prevent="merge"
    @keydown.esc="close"
  >
    <CheckList :names="levels" :checked="chosen" @change="chosen = $event" />
    <input v-model="name" type="text" aria-label="Name of the merged level" :placeholder="suggestion || 'New name'" />
    <div class="line">
      <button :disabled="picked.length < 2">Merge</button>
      <button type="button" class="quiet" @click="close">Cancel</button>
    </div>
  </form>
  <p v-else-if="levels.length > 2 && !group.cuts" class="hint">
    <button ref="opener" class="link" :aria-label="`Merge levels of ${group.column}`" @click="open">
      Merge levels…
    </button>
  </p>
</template>

<style scoped>
form {
  padding: 0 var(--space-1) var(--space-1) 0;
}

.line > button.quiet {
  padding-inline: var(--space-1);
}
</style>
