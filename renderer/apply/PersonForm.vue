<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue';
import type { FileRef } from '#shared/bridge';
import { formatDate, formatList, formatName } from '#shared/format';
import type { Problem } from '#shared/problem';
import type { PersonAnswer, PersonField } from '#shared/results/person';
import type { CalibrationInfo, Summary } from '#shared/results/summary';
import { personWords } from '#shared/wording/person';
import { ask } from '../ask';
import NoteBox from '../parts/NoteBox.vue';
import PanelCard from '../parts/PanelCard.vue';
import ProblemNote from '../parts/ProblemNote.vue';
import { readPersonValue } from './person-values';
import PersonInput from './PersonInput.vue';

const props = defineProps<{ file: FileRef; info: CalibrationInfo; applied?: Summary }>();

// What is typed lives in this component alone: no store, draft or file gets it.
const fields = shallowRef<PersonField[]>([]);
const texts = ref<string[]>([]);
const answer = shallowRef<PersonAnswer>();
const problem = shallowRef<Problem>();
/** The answer on show is that of earlier values. */
const waiting = ref(false);

const readings = computed(() =>
  fields.value.map((field, i) => readPersonValue(field, texts.value[i], props.info.analysis.import?.decimal ?? '.')),
);
const namesWhere = (holds: (field: PersonField, i: number) => boolean): string =>
  formatList(
    fields.value.filter(holds).map(({ name }) => formatName(name, 30)),
    4,
  );
const isBlank = (i: number): boolean => readings.value[i].value === null;
const isEmpty = computed(() => fields.value.every((_, i) => isBlank(i)));
const unreadable = computed(() => namesWhere((_, i) => !!readings.value[i].refusal));
const obstacle = computed(() => {
  const lacking = namesWhere(({ required }, i) => required && isBlank(i));
  if (unreadable.value) return `Correct ${unreadable.value} to see the answer.`;
  if (lacking) return `Fill in ${lacking} to see the answer.`;
  return isEmpty.value ? 'Fill in what you know, and the answer appears here.' : undefined;
});
const unknown = computed(() => namesWhere((_, i) => isBlank(i)));
const words = computed(() =>
  obstacle.value || !answer.value ? undefined : personWords(answer.value, props.info.analysis, props.applied),
);

const cautions = computed(() =>
  [
    ...(words.value?.cautions ?? []),
    unknown.value &&
      `Taken as unknown: ${unknown.value}. The guarantee assumes no more gaps than the calibration rows had.`,
  ].filter((line): line is string => !!line),
);

function clear(): void {
  texts.value = fields.value.map(() => '');
}

watch(
  () => props.info,
  async (info) => {
    const outcome = await ask('personFields', { calibration: props.file });
    if (info !== props.info) return;
    fields.value = outcome.ok ? outcome.value : [];
    problem.value = outcome.ok ? undefined : outcome.problem;
    answer.value = undefined;
    clear();
  },
  { immediate: true },
);

watch(readings, async (asked) => {
  if (asked.length === 0) return;
  waiting.value = true;
  const values = asked.map(({ value }) => value ?? null);
  const outcome = isEmpty.value ? undefined : await ask('answerPerson', { calibration: props.file, values });
  if (asked !== readings.value) return;
  waiting.value = false;
  answer.value = outcome?.ok ? outcome.value : undefined;
  problem.value = outcome?.ok === false ? outcome.problem : undefined;
});

/** What Copy would take now. */
const copyText = computed(() => {
  if (!words.value) return undefined;
  const { lines, guarantee } = words.value;
  const { analysis, savedAt } = props.info;
  return [
    ...fields.value.map(({ name }, i) => `${name}: ${texts.value[i].trim() || 'unknown'}`),
    '',
    ...(analysis.target ? [`Outcome: ${analysis.target}`] : []),
    ...lines.map((line) => line.join(': ')),
    ...cautions.value,
    guarantee,
    `Calibration: ${props.file.name}, saved ${formatDate(new Date(savedAt))}`,
  ].join('\n');
});
const copied = ref<string>();

async function copy(): Promise<void> {
  const text = copyText.value!;
  await navigator.clipboard.writeText(text);
  copied.value = text;
}
</script>

<template>
  <div class="person">
    <PanelCard title="One person" hint="Leave blank what is unknown. Nothing typed here is stored.">
      <template #actions><button :disabled="isEmpty" @click="clear">Clear</button></template>
      <div class="fields">
        <PersonInput
          v-for="(field, i) in fields"
          :key="field.name"
          v-model="texts[i]"
          :field="field"
          :refusal="readings[i].refusal"
          :far="!!answer?.far.includes(field.name)"
        />
      </div>
    </PanelCard>
    <PanelCard title="Answer" :hint="info.analysis.target && `For ${formatName(info.analysis.target)}`" class="answer">
      <template #actions><button :disabled="!words || waiting" @click="copy">Copy</button></template>
      <div class="stack-tight" aria-live="polite" :aria-busy="waiting">
        <ProblemNote v-if="problem" :problem="{ ...problem, line: undefined, file: undefined, fixes: [] }" />
        <p v-else-if="obstacle" class="muted">{{ obstacle }}</p>
        <template v-else-if="words">
          <dl class="facts">
            <template v-for="[label, text] in words.lines" :key="label">
              <dt>{{ label }}</dt>
              <dd>{{ text }}</dd>
            </template>
          </dl>
          <NoteBox v-for="caution in cautions" :key="caution" tone="warning">{{ caution }}</NoteBox>

          <p class="muted">{{ words.guarantee }}</p>
        </template>
        <p v-if="copied" :class="copied === copyText ? 'hint' : 'refusal'">
          {{ copied === copyText ? 'Copied the values and the answer.' : 'What was copied is for earlier values.' }}
        </p>
      </div>
    </PanelCard>
  </div>
</template>

<style scoped>
.person {
  display: flex;
  flex-wrap: wrap;
  align-items: start;
  gap: var(--space-3);
}

.person > * {
  min-width: 0;
  flex: 3 1 360px;
}

.person > .answer {
  position: sticky;
  top: 0;
  flex: 2 1 280px;
}

.fields {
  display: grid;
  gap: var(--space-2) var(--space-3);
  grid-template-columns: repeat(auto-fill, minmax(140px, 1fr));
}

dl {
  align-items: baseline;
}

dd:first-of-type {
  font-size: 19px;
  font-weight: 600;
}
</style>
