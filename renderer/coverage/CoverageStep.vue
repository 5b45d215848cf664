<script setup lang="ts">
import { applyFix } from '../frame/actions';
import ResultLayout from '../frame/ResultLayout.vue';
import { useNavigation } from '../stores/navigation';
import AuditView from './AuditView.vue';

const navigation = useNavigation();
</script>

<template>
  <ResultLayout v-slot="{ result }" icon="coverage">
    <AuditView :summary="result.summary" @fix="applyFix" @rows="navigation.showRows" />
  </ResultLayout>
</template>
