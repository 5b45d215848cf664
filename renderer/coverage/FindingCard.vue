<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import type { Fix } from '#shared/problem';
import type { Summary } from '#shared/results/summary';
import { viewOf } from '#shared/tasks/views';
import { hiddenGroupText } from '#shared/wording/details';
import { findingOf, findingShape, keyFigures } from '#shared/wording/finding';
import { weakestGroup } from '#shared/wording/key-figures';
import { goesByAlarm } from '#shared/wording/monitoring';
import { TONE_SHAPES } from '#shared/wording/verdicts';
import FoldAway from '../parts/FoldAway.vue';
import NoteBox from '../parts/NoteBox.vue';
import StatTiles from '../parts/StatTiles.vue';
import ToneMark from '../parts/ToneMark.vue';
import WarningList from '../parts/WarningList.vue';

const props = defineProps<{ summary: Summary }>();
const emit = defineEmits<{ fix: [fix: Fix] }>();

const headline = useTemplateRef('headline');
const finding = computed(() => findingOf(props.summary));
const remedies = computed(() => viewOf(props.summary).remedies(props.summary));
const serious = computed(() => props.summary.warnings.filter((warning) => warning.serious));
/** Beside a named group that fails, one that nobody named stands out only if it fares worse. */
const hidden = computed(() => {
  if (goesByAlarm(props.summary)) return undefined;
  const [first] = props.summary.hiddenGroups;
  const worse = first && (first.coverage ?? 1) < (weakestGroup(props.summary)?.coverage ?? 1);
  return worse || finding.value.tone !== 'fail' ? hiddenGroupText(props.summary) : undefined;
});
const details = computed(() => finding.value.details.filter((line) => line !== hidden.value));

/** The button leaves with the shortfall that it mends, so the focus moves to the finding. */
function mend(fix: Fix): void {
  headline.value?.focus();
  emit('fix', fix);
}
</script>

<template>
  <section class="card finding" aria-label="Finding">
    <ul v-if="finding.models.length" class="models">
      <li v-for="line in finding.models" :key="line.headline">
        <ToneMark :tone="line.tone" :shape="TONE_SHAPES[line.tone]" />
        <span>{{ line.headline }}</span>
      </li>
    </ul>
    <div class="lead">
      <ToneMark :tone="finding.tone" :shape="findingShape(summary, finding.tone)" />
      <h2 ref="headline" tabindex="-1" aria-live="polite">{{ finding.headline }}</h2>
    </div>
    <div v-if="details.length || remedies.length" class="row why">
      <p class="muted">{{ details[0] }}</p>
      <button v-for="(fix, i) in remedies" :key="fix.label" :class="{ primary: i === 0 }" @click="mend(fix)">
        {{ fix.label }}
      </button>
    </div>
    <p v-if="finding.caveat" class="muted">{{ finding.caveat }}</p>
    <StatTiles :stats="keyFigures(summary)" :alarm-shape="findingShape(summary, 'fail')" class="tiles" />
    <NoteBox v-if="hidden" tone="warning">{{ hidden }}</NoteBox>
    <WarningList :warnings="serious" :frozen="!!summary.applied" @fix="mend" />
    <FoldAway v-if="details.length > 1" title="More about this finding">
      <ul class="bullets">
        <li v-for="line in details.slice(1)" :key="line">{{ line }}</li>
      </ul>
    </FoldAway>
  </section>
</template>

<style scoped>
.finding {
  display: flex;
  flex-direction: column;
  gap: var(--space-2);
  padding-bottom: var(--space-3);
}

.models {
  display: grid;
  gap: var(--space-1);
  margin: 0;
  padding: 0 0 var(--space-2);
  border-bottom: 1px solid var(--line);
  font-size: 14px;
}

.models li {
  display: flex;
  gap: var(--space-2);
}

.models svg {
  margin: 4px 1px 0;
}

.lead {
  display: flex;
  gap: var(--space-2);
  font-size: 17px;
}

.lead svg {
  margin-top: 5px;
}

h2 {
  font-size: inherit;
  line-height: 1.35;
}

.why p {
  flex: 1 1 360px;
}

.tiles {
  margin-top: var(--space-1);
  padding-top: var(--space-3);
  border-top: 1px solid var(--line);
}
</style>
