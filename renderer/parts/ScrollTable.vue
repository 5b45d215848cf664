<script setup lang="ts">
defineProps<{ label: string }>();
</script>

<template>
  <div class="scroller" role="group" tabindex="0" :aria-label="label">
    <table :aria-label="label">
      <slot />
    </table>
  </div>
</template>

<style scoped>
/* A short table is shown whole; a long one scrolls under its headings. */
.scroller:not(:has(tbody tr:nth-child(25))) {
  max-height: var(--table-height, none);
}

.scroller {
  position: relative;
  max-height: var(--table-height, 70vh);
  overflow: auto;
  scroll-padding-top: var(--space-6);
}
</style>
