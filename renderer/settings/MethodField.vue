<script setup lang="ts">
import { computed } from 'vue';
import { CHOICES } from '#shared/wording/choices';
import { useDraft } from '../stores/draft';
import ChoiceField from './ChoiceField.vue';
import { choose, offered } from './choose';
import OptionFields from './OptionFields.vue';
import { methodOf } from './roles';

const draft = useDraft();
/** Methods are raced by the size of their answers, which only a task with a u has. */
const choices = computed(() =>
  offered(CHOICES.method, 'method', (kind) => methodOf(draft.settings, kind)).filter(
    ({ value, recommended }) => !recommended || draft.task.difficulty || value === draft.analysis.method.kind,
  ),
);
</script>

<template>
  <ChoiceField
    v-if="choices.filter(({ recommended }) => !recommended).length > 1"
    label="Method"
    mends="method"
    :wording="CHOICES.method"
    :choices="choices"
    :value="draft.analysis.method.kind"
    @choose="choose({ method: methodOf(draft.settings, $event) })"
  />
  <OptionFields of="method" main />
</template>
