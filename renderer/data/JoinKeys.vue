<script setup lang="ts">
import { computed, ref } from 'vue';
import { type JoinKeys, joinKeysOf, type KeyPair, keyPairs } from '#shared/analysis/join';
import { foldName } from '#shared/names';
import AppIcon from '../parts/AppIcon.vue';
import { choicesOfNames } from '../parts/choice';
import ChoiceSelect from '../parts/ChoiceSelect.vue';

/** `own` and `others` are the columns of the table and of the joined file. */
const props = defineProps<{ on: JoinKeys; own: string[]; others: string[]; file: string }>();
const emit = defineEmits<{ change: [on: JoinKeys] }>();

/** A pair of which only the table's column is chosen so far, or not even that. */
const begun = ref<{ left?: string }>();

const pairs = computed(() => keyPairs(props.on));
const lines = computed((): Partial<KeyPair>[] =>
  begun.value || pairs.value.length === 0 ? [...pairs.value, [begun.value?.left, undefined]] : pairs.value,
);

const unused = (place: number): string[] =>
  props.own.filter((name) => !pairs.value.some(([left], other) => other !== place && left === name));

function choose(place: number, left: string | undefined, right: string | undefined): void {
  begun.value = left && right ? undefined : { left };
  if (left && right) emit('change', joinKeysOf(pairs.value.toSpliced(place, 1, [left, right])));
}

function chooseLeft(place: number, left: string): void {
  choose(place, left, props.others.find((name) => foldName(name) === foldName(left)) ?? lines.value[place][1]);
}

function remove(place: number): void {
  if (place === pairs.value.length) begun.value = undefined;
  else emit('change', joinKeysOf(pairs.value.toSpliced(place, 1)));
}
</script>

<template>
  <div v-for="([left, right], place) in lines" :key="place" class="row">
    <span class="word">{{ place === 0 ? 'Match' : 'and' }}</span>
    <ChoiceSelect
      :aria-label="`Key ${place + 1} in the table`"
      :choices="choicesOfNames(unused(place))"
      :value="left"
      placeholder="A column here…"
      @choose="chooseLeft(place, $event)"
    />
    <span>with its</span>
    <ChoiceSelect
      :aria-label="`Key ${place + 1} in ${file}`"
      :choices="choicesOfNames(others)"
      :value="right"
      :disabled="!left"
      placeholder="A column there…"
      @choose="choose(place, left, $event)"
    />
    <button v-if="lines.length > 1" class="quiet" :aria-label="`Remove key ${place + 1}`" @click="remove(place)">
      <AppIcon name="close" />
    </button>
    <button v-if="place === lines.length - 1 && right" class="link" @click="begun = {}">Add a column to the key</button>
  </div>
</template>

<style scoped>
.word {
  min-width: 3.2em;
}

select {
  width: 180px;
}
</style>
