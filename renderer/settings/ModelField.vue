<script setup lang="ts">
import { computed } from 'vue';
import { MODEL_NAMES } from '#shared/specs/phrases';
import { CHOICES } from '#shared/wording/choices';
import { useDraft } from '../stores/draft';
import ChoiceField from './ChoiceField.vue';
import { choose, offered } from './choose';
import OptionFields from './OptionFields.vue';

const draft = useDraft();
const choices = computed(() => offered(CHOICES.model, 'model', (kind) => ({ kind })));
</script>

<template>
  <ChoiceField
    :label="MODEL_NAMES[draft.task.modelType]"
    mends="model"
    :wording="CHOICES.model"
    :choices="choices"
    :value="draft.analysis.model.kind"
    @choose="choose({ model: { kind: $event } })"
  />
  <OptionFields v-if="CHOICES.model[draft.analysis.model.kind].fitted" of="model" main />
</template>
