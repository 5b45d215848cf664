<script setup lang="ts">
import { provide, ref, watchEffect } from 'vue';
import { useNavigation } from '../stores/navigation';
import { useProblems } from '../stores/problems';
import BalanceField from './BalanceField.vue';
import { BRIEF } from './brief';
import DifficultyField from './DifficultyField.vue';
import GoalField from './GoalField.vue';
import GroupsField from './GroupsField.vue';
import MethodField from './MethodField.vue';
import ModelField from './ModelField.vue';
import SuppliedColumns from './SuppliedColumns.vue';

const problems = useProblems();
const navigation = useNavigation();
provide(BRIEF, true);

/** A supplied model's columns show here from the moment that one is lacking. */
const naming = ref(false);
watchEffect(() => (naming.value ||= problems.all.some(({ key }) => key?.startsWith('model'))));
</script>

<template>
  <GoalField />
  <BalanceField />
  <GroupsField />
  <hr />
  <ModelField />
  <SuppliedColumns v-if="naming" />
  <MethodField />
  <DifficultyField />
  <button class="link" @click="navigation.go('method')">All settings</button>
</template>
