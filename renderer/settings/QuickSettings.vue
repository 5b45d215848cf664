<script setup lang="ts">
import { provide } from 'vue';
import { useNavigation } from '../stores/navigation';
import BalanceField from './BalanceField.vue';
import { BRIEF } from './brief';
import DifficultyField from './DifficultyField.vue';
import GoalField from './GoalField.vue';
import GroupsField from './GroupsField.vue';
import MethodField from './MethodField.vue';
import ModelField from './ModelField.vue';

const navigation = useNavigation();
provide(BRIEF, true);
</script>

<template>
  <GoalField />
  <BalanceField />
  <GroupsField />
  <hr />
  <ModelField />
  <MethodField />
  <DifficultyField />
  <button class="link" @click="navigation.go('method')">All settings</button>
</template>
