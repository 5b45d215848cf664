<script setup lang="ts">
import FoldAway from '../parts/FoldAway.vue';
import { wholeRange } from '../parts/number-range';
import { changedNote } from '../settings/choose';
import NumberField from '../settings/NumberField.vue';
import { reasonAgainst } from '../settings/precedence';
import { useDraft } from '../stores/draft';

const draft = useDraft();
</script>

<template>
  <FoldAway
    title="Tolerance and stability of the audit"
    :note="changedNote(draft.settings.tolerance, draft.settings.repeats)"
  >
    <div class="fields">
      <NumberField
        label="Tolerance"
        mends="tolerance"
        hint="The shortfall, in percentage points, that still counts as on target."
        percent
        :value="draft.analysis.tolerance"
        :range="{ min: 0, below: 100 }"
        @enter="draft.change({ tolerance: $event })"
      />
      <NumberField
        label="Repeats"
        mends="repeats"
        hint="Redraws the calibration and test rows, to show how much each group’s figure moves."
        placeholder="Off"
        :value="draft.settings.repeats"
        :range="wholeRange(2, 1000)"
        :why-not="reasonAgainst(draft.settings, 'repeats', 2)"
        @enter="draft.change({ repeats: $event })"
      />
    </div>
  </FoldAway>
</template>
