<script setup lang="ts">
import { computed } from 'vue';
import { CHOICES } from '#shared/wording/choices';
import { useDraft } from '../stores/draft';
import ChoiceField from './ChoiceField.vue';
import { choose, offered } from './choose';

const draft = useDraft();
const choices = computed(() => offered(CHOICES.model, 'model', (kind) => ({ kind })));
</script>

<template>
  <ChoiceField
    :label="draft.settings.task === 'outliers' ? 'Detector' : 'Model'"
    mends="model"
    :wording="CHOICES.model"
    :choices="choices"
    :value="draft.analysis.model.kind"
    @choose="choose({ model: { kind: $event } })"
  />
</template>
