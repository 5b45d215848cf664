<script setup lang="ts">
import { computed } from 'vue';
import FoldAway from '../parts/FoldAway.vue';
import { changedNote } from '../settings/choose';
import OptionFields from '../settings/OptionFields.vue';
import { type Holder, shownFields, valuesOf } from '../settings/options';
import { useDraft } from '../stores/draft';

/** `also` is the value that the slot's control sets, to count among the changes. */
const props = defineProps<{ title: string; of: Holder; also?: unknown }>();

const draft = useDraft();
const fields = computed(() => shownFields(draft.settings, props.of).filter(({ main }) => !main));
const note = computed(() =>
  changedNote(props.also, ...fields.value.map(({ key }) => valuesOf(draft.settings, props.of)[key])),
);
</script>

<template>
  <FoldAway v-if="fields.length || $slots.default" :title="title" :note="note">
    <OptionFields :of="of" />
    <slot />
  </FoldAway>
</template>
