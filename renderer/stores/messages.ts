import { defineStore } from 'pinia';
import { ref, shallowRef } from 'vue';
import { CANCELLED, type Outcome, type Problem } from '#shared/problem';

const NEWS_MS = 6000;

/** What belongs to no control: a passing piece of news, or a failure that stays until it is dismissed. */
export const useMessages = defineStore('messages', () => {
  const news = ref('');
  const failure = shallowRef<Problem>();
  let timer: number | undefined;

  function announce(text: string): void {
    news.value = text;
    clearTimeout(timer);
    timer = window.setTimeout(() => (news.value = ''), NEWS_MS);
  }

  /** The value of an outcome, or undefined once its failure is on show. */
  function valueOrShow<T>(outcome: Outcome<T>): T | undefined {
    failure.value = problemToShow(outcome);
    return outcome.ok ? outcome.value : undefined;
  }

  return { news, failure, announce, valueOrShow };
});

/** A cancel is what the user asked for, so it is no problem. */
export function problemToShow(outcome: Outcome<unknown>): Problem | undefined {
  return outcome.ok || outcome.problem.code === CANCELLED.code ? undefined : outcome.problem;
}
