<script setup lang="ts">
import OptionFields from '../../settings/OptionFields.vue';
import ScoreFields from './ScoreFields.vue';
</script>

<template>
  <ScoreFields />
  <OptionFields of="method" :only="['cutoff']" />
</template>
