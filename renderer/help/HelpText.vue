<script setup lang="ts">
import { spansOf } from '#shared/help/topic';

defineProps<{ words: string }>();

const TAGS = { plain: 'span', name: 'code', label: 'strong' };
</script>

<template>
  <component :is="TAGS[style]" v-for="({ style, text }, i) in spansOf(words)" :key="i">{{ text }}</component>
</template>

<style scoped>
code {
  font-size: 0.92em;
  white-space: nowrap;
}
</style>
