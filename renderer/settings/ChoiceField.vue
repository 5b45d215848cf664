<script setup lang="ts" generic="Kind extends string">
import { computed, inject } from 'vue';
import { guaranteeNote } from '#shared/specs/guarantee';
import type { Choice as Wording } from '#shared/specs/spec';
import type { Choice } from '../parts/choice';
import ChoiceSelect from '../parts/ChoiceSelect.vue';
import { useDraft } from '../stores/draft';
import { BRIEF } from './brief';
import { choicesOf } from './choose';
import SettingField from './SettingField.vue';

const props = defineProps<{
  label: string;
  mends: string;
  wording: Record<Kind, Wording>;
  value: Kind;
  /** Default: every choice in `wording`. */
  choices?: Choice<Kind>[];
}>();
const emit = defineEmits<{ choose: [kind: Kind] }>();

const brief = inject(BRIEF, false);
const draft = useDraft();
const chosen = computed(() => props.wording[props.value]);
const guarantee = computed(() => guaranteeNote(chosen.value, draft.analysis));
</script>

<template>
  <SettingField :label="label" :mends="mends">
    <ChoiceSelect :choices="choices ?? choicesOf(wording)" :value="value" @choose="emit('choose', $event)" />
    <template #notes>
      <template v-if="!brief && chosen">
        <p class="hint">{{ chosen.sentence }}</p>
        <p v-if="guarantee" class="hint guarantee"><span class="unseen">Guarantee: </span>{{ guarantee }}</p>
      </template>
      <slot />
    </template>
  </SettingField>
</template>

<style scoped>
.guarantee {
  padding-left: var(--space-2);
  border-left: 2px solid color-mix(in srgb, var(--accent) 35%, transparent);
}
</style>
