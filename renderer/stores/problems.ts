import { defineStore } from 'pinia';
import { computed, reactive } from 'vue';
import { conflictsOf } from '#shared/analysis/compatibility';
import type { Problem } from '#shared/problem';
import { useDraft } from './draft';
import { usePlan } from './plan';
import { useRun } from './run';
import { useTable } from './table';

/** What stands in the way of a run, and which of the controls on screen mends each. */
export const useProblems = defineStore('problems', () => {
  const draft = useDraft();
  const table = useTable();
  const plan = usePlan();
  const run = useRun();
  /** The analysis keys of each field that is mounted. */
  const fields = reactive(new Map<string, readonly string[]>());

  const all = computed(() => {
    if (!draft.current) return [];
    const ofJoins = table.info?.joins?.map(({ problem }) => problem) ?? [];
    const found = table.problem
      ? [table.problem]
      : [...ofJoins, ...conflictsOf(draft.settings), run.problem, plan.problem];
    return [...new Map(found.flatMap((problem) => (problem ? [[problem.message, problem]] : []))).values()];
  });

  /** The field with the longest key that the problem's own starts with. */
  function fieldOf({ key: path }: Problem): string | undefined {
    return [...fields]
      .flatMap(([field, keys]) => keys.map((key) => ({ field, key })))
      .filter(({ key }) => `${path}.`.startsWith(`${key}.`))
      .sort((a, b) => b.key.length - a.key.length)
      .at(0)?.field;
  }

  function at(field: string | undefined): Problem[] {
    return all.value.filter((problem) => fieldOf(problem) === field);
  }

  return { fields, all, fieldOf, at };
});
