import { computed, ref } from 'vue';
import { DARK, LIGHT } from '#shared/charts/theme';

const query = matchMedia('(prefers-color-scheme: dark)');
const dark = ref(query.matches);
query.addEventListener('change', () => (dark.value = query.matches));

/** The charts' colours, light or dark as the system is. */
export const theme = computed(() => (dark.value ? DARK : LIGHT));
