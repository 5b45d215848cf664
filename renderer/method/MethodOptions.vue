<script setup lang="ts">
import { isPlus } from '#shared/analysis/needs-fit';
import type { Settings } from '#shared/analysis/schema';
import { CHOICES } from '#shared/wording/choices';
import ChoiceField from '../settings/ChoiceField.vue';
import { choose, offered } from '../settings/choose';
import { useDraft } from '../stores/draft';
import OptionFold from './OptionFold.vue';

const draft = useDraft();

function surrogateOf(kind: keyof typeof CHOICES.surrogate): Settings['surrogate'] {
  return kind === 'none' ? undefined : { kind };
}
</script>

<template>
  <OptionFold title="Tune the method" of="method" :also="draft.settings.surrogate">
    <template v-if="isPlus(draft.analysis) || draft.settings.surrogate" #default>
      <ChoiceField
        label="Surrogate"
        mends="surrogate"
        :wording="CHOICES.surrogate"
        :choices="offered(CHOICES.surrogate, 'surrogate', surrogateOf)"
        :value="draft.settings.surrogate?.kind ?? 'none'"
        @choose="choose({ surrogate: surrogateOf($event) })"
      />
    </template>
  </OptionFold>
</template>
