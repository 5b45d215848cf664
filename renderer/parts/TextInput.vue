<script setup lang="ts">
import { ref, watch } from 'vue';
import { useField } from './field';

const props = defineProps<{ value: string | undefined; lines?: number }>();
/** An empty box enters undefined. */
const emit = defineEmits<{ enter: [value: string | undefined] }>();

const field = useField();
const text = ref('');

watch(
  () => props.value,
  (value) => (text.value = value ?? ''),
  { immediate: true },
);

function enter(): void {
  emit('enter', text.value.trim() || undefined);
}
</script>

<template>
  <textarea v-if="lines" v-model="text" v-bind="field" :rows="lines" @change="enter" />
  <input v-else v-model="text" type="text" v-bind="field" @change="enter" />
</template>
