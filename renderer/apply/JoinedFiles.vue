<script setup lang="ts">
import { computed } from 'vue';
import { formatList, formatName } from '#shared/format';
import { describeKeys } from '#shared/wording/join-keys';
import { ask } from '../ask';
import ReadingOptions from '../data/ReadingOptions.vue';
import FoldAway from '../parts/FoldAway.vue';
import { useApply } from '../stores/apply';
import { useMessages } from '../stores/messages';

const apply = useApply();

const joins = computed(() =>
  (apply.calibration?.info.data.joins ?? []).map((saved, index) => ({
    saved,
    given: apply.joined[index],
    names: formatList(
      apply.joined[index].data.map(({ name }) => formatName(name, 40)),
      3,
    ),
  })),
);

async function choose(index: number): Promise<void> {
  const data = useMessages().valueOrShow(await ask('chooseTables', null)) ?? [];
  if (data.length > 0) await apply.joinWith(index, { data });
}
</script>

<template>
  <template v-if="joins.length">
    <hr />
    <div class="stack-tight">
      <h2>Joined files</h2>
      <template v-for="({ saved, given, names }, index) in joins" :key="index">
        <p class="hint">
          The calibration took columns from {{ formatName(saved.file) }}, by {{ describeKeys(saved.on) }}. Give the
          files that hold them for the new rows, unless those have them already.
        </p>
        <div v-if="names" class="line">
          <strong class="name grow" :title="names">{{ names }}</strong>
          <button class="link" :aria-label="`Remove ${names}`" @click="apply.joinWith(index, { data: [] })">
            Remove
          </button>
        </div>
        <button :aria-label="`Choose files like ${saved.file}`" @click="choose(index)">Choose files…</button>
        <FoldAway v-if="names" title="Read them another way">
          <ReadingOptions
            :options="given.import"
            :problem="apply.dataProblem?.key?.startsWith(`join.${index}`) ? apply.dataProblem : undefined"
            @change="apply.joinWith(index, { ...given, import: $event })"
          />
        </FoldAway>
      </template>
    </div>
  </template>
</template>

<style scoped>
h2 {
  font-size: var(--normal);
}
</style>
