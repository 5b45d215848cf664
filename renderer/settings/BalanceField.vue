<script setup lang="ts">
import { computed } from 'vue';
import { balancesGroups } from '#shared/analysis/needs-fit';
import type { Balance } from '#shared/analysis/schema';
import { CHOICES } from '#shared/wording/choices';
import { useDraft } from '../stores/draft';
import ChoiceField from './ChoiceField.vue';
import { choose, offered } from './choose';

const draft = useDraft();

function lacks(balance: Balance): string | undefined {
  const { method, groups } = draft.analysis;
  if (!CHOICES.method[method.kind].calibration && balance !== 'none') return 'What is audited as given is not changed.';
  return balancesGroups({ balance }) && !groups.length ? 'Add a group column first.' : undefined;
}

const choices = computed(() =>
  offered(CHOICES.balance, 'balance', (balance) => balance).map((choice) => ({
    ...choice,
    whyNot: lacks(choice.value) ?? choice.whyNot,
  })),
);

function chooseBalance(balance: Balance): void {
  choose({ balance, ...(!draft.analysis.balanceOn.length && { balanceOn: undefined }) });
}
</script>

<template>
  <ChoiceField
    label="Balance"
    mends="balance"
    :wording="CHOICES.balance"
    :choices="choices"
    :value="draft.analysis.balance"
    @choose="chooseBalance"
  />
</template>
