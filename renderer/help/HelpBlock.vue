<script setup lang="ts">
import type { HelpBlock } from '#shared/help/topic';
import HelpText from './HelpText.vue';

defineProps<{ block: HelpBlock }>();
</script>

<template>
  <p v-if="block.kind === 'text'"><HelpText :words="block.text" /></p>
  <p v-else-if="block.kind === 'formula'" class="formula">{{ block.text }}</p>
  <ul v-else-if="block.kind === 'list'" class="bullets">
    <li v-for="item in block.items" :key="item"><HelpText :words="item" /></li>
  </ul>
  <table v-else>
    <thead>
      <tr>
        <th v-for="heading in block.header" :key="heading" scope="col">{{ heading }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="([first, ...cells], row) in block.rows" :key="row">
        <th scope="row"><HelpText :words="first" /></th>
        <td v-for="(cell, i) in cells" :key="i"><HelpText :words="cell" /></td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.formula {
  padding: var(--space-3) var(--space-4);
  border-radius: var(--radius);
  background: var(--page);
  line-height: 1.7;
  white-space: pre-line;
}

table {
  font-size: var(--normal);
}

thead th {
  position: static;
}

tbody :is(th, td) {
  padding-block: 6px;
  vertical-align: top;
}

tbody th {
  font-weight: 600;
}
</style>
