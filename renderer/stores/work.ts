import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { CallName, ReplyOf, RequestOf } from '#shared/bridge';
import type { Outcome } from '#shared/problem';
import type { Progress } from '#shared/session';
import { ask } from '../ask';
import { useMessages } from './messages';

/** The calls that may take long: they show their progress and can be cancelled. */
export const useWork = defineStore('work', () => {
  const jobs = shallowRef<{ title: string }[]>([]);
  const progress = shallowRef<Progress>();
  const title = computed(() => jobs.value.at(0)?.title);

  async function perform<Name extends CallName>(
    title: string,
    name: Name,
    request: RequestOf<Name>,
  ): Promise<Outcome<ReplyOf<Name>>> {
    const job = { title };
    if (!jobs.value.length) progress.value = undefined;
    jobs.value = [...jobs.value, job];
    const outcome = await ask(name, request);
    jobs.value = jobs.value.filter((other) => other !== job);
    progress.value = undefined;
    return outcome;
  }

  async function cancel(): Promise<void> {
    if (!jobs.value.length) return;
    await ask('cancel', null);
    useMessages().announce('Cancelled. Your settings are unchanged.');
  }

  return { title, progress, perform, cancel };
});
