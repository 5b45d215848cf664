<script setup lang="ts">
import { computed } from 'vue';
import { isPlus } from '#shared/analysis/needs-fit';
import type { Method, Settings } from '#shared/analysis/schema';
import { CHOICES } from '#shared/wording/choices';
import CheckBox from '../parts/CheckBox.vue';
import FoldAway from '../parts/FoldAway.vue';
import { PERCENTAGE, wholeRange } from '../parts/number-range';
import ChoiceField from '../settings/ChoiceField.vue';
import { changedNote, choose, offered } from '../settings/choose';
import ColumnField from '../settings/ColumnField.vue';
import NumberField from '../settings/NumberField.vue';
import { useDraft } from '../stores/draft';
import type { OptionsOf } from './options';

const draft = useDraft();
const method = computed(() => draft.analysis.method);
const classes = computed(() => draft.settings.task === 'classification');
const tunable = computed(
  () => classes.value || isPlus(draft.analysis) || method.value.kind === 'cqr' || !!draft.settings.surrogate,
);
const note = computed(() => {
  const options = { ...draft.settings.method, kind: undefined, score: undefined };
  return changedNote(draft.settings.surrogate, ...Object.values(options));
});
const surrogates = computed(() => offered(CHOICES.surrogate, 'surrogate', surrogateOf));

function surrogateOf(kind: keyof typeof CHOICES.surrogate): Settings['surrogate'] {
  return kind === 'none' ? undefined : { kind };
}

function tune(options: OptionsOf<Method>): void {
  choose({ method: { kind: method.value.kind, ...draft.settings.method, ...options } });
}
</script>

<template>
  <FoldAway v-if="tunable" title="Tune the method" :note="note">
    <NumberField
      v-if="method.kind === 'cqr'"
      label="Share of misses allowed below"
      mends="method.lowerTail"
      hint="Under 50% suits an outcome with a long upper tail."
      percent
      placeholder="50"
      :value="method.lowerTail"
      :range="PERCENTAGE"
      @enter="tune({ lowerTail: $event })"
    />
    <div v-if="method.kind === 'cv+'" class="fields">
      <NumberField
        v-if="!method.foldColumn"
        label="Folds"
        mends="method.folds"
        :value="method.folds"
        :range="wholeRange(2, 1000)"
        @enter="tune({ folds: $event })"
      />
      <ColumnField
        label="Folds from a column"
        mends="method.foldColumn"
        none="None: at random"
        hint="This voids the guarantee."
        :value="method.foldColumn"
        @choose="tune({ foldColumn: $event, folds: undefined })"
      />
    </div>
    <ChoiceField
      v-if="isPlus(draft.analysis) || draft.settings.surrogate"
      label="Surrogate"
      mends="surrogate"
      :wording="CHOICES.surrogate"
      :choices="surrogates"
      :value="draft.settings.surrogate?.kind ?? 'none'"
      @choose="choose({ surrogate: surrogateOf($event) })"
    />
    <template v-if="classes">
      <CheckBox
        label="Never give an empty set"
        hint="An empty set gets the likeliest class."
        :checked="method.neverEmpty"
        @toggle="tune({ neverEmpty: $event || undefined })"
      />
      <CheckBox
        v-if="method.score !== 'lac'"
        label="Break ties at random"
        hint="Smaller sets, but two identical rows can get different ones."
        :checked="method.randomized"
        @toggle="tune({ randomized: $event || undefined })"
      />
      <div v-if="method.score === 'raps'" class="fields">
        <NumberField
          label="Classes free of charge"
          mends="method.kReg"
          :value="method.kReg"
          :range="wholeRange(0, 1000)"
          @enter="tune({ kReg: $event })"
        />
        <NumberField
          label="Charge for each further class"
          mends="method.rankPenalty"
          :value="method.rankPenalty"
          :range="{ min: 0 }"
          @enter="tune({ rankPenalty: $event })"
        />
      </div>
    </template>
  </FoldAway>
</template>
