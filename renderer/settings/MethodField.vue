<script setup lang="ts">
import { computed } from 'vue';
import type { Method } from '#shared/analysis/schema';
import { CHOICES } from '#shared/wording/choices';
import { useDraft } from '../stores/draft';
import ChoiceField from './ChoiceField.vue';
import { choose, offered } from './choose';

const draft = useDraft();

/** The options that every method has are kept; those of one method go with it. */
function methodOf(kind: Method['kind']): Method {
  const { score, randomized, rankPenalty, kReg, neverEmpty, control } = draft.settings.method ?? {};
  return { kind, score, randomized, rankPenalty, kReg, neverEmpty, control };
}

function changeMethod(change: Partial<Omit<Method, 'kind'>>): void {
  choose({ method: { kind: 'split', ...draft.settings.method, ...change } });
}

const method = computed(() => draft.analysis.method);
const choices = computed(() => offered(CHOICES.method, 'method', methodOf));
</script>

<template>
  <ChoiceField
    v-if="draft.settings.task === 'outliers'"
    label="What to limit"
    mends="method"
    :wording="CHOICES.control"
    :value="method.control!"
    @choose="changeMethod({ control: $event })"
  />
  <ChoiceField
    v-else
    label="Method"
    mends="method"
    :wording="CHOICES.method"
    :choices="choices"
    :value="method.kind"
    @choose="choose({ method: methodOf($event) })"
  />
  <ChoiceField
    v-if="draft.settings.task === 'classification'"
    label="Kind of set"
    mends="method.score"
    :wording="CHOICES.score"
    :value="method.score!"
    @choose="changeMethod({ score: $event, randomized: undefined, rankPenalty: undefined, kReg: undefined })"
  />
</template>
