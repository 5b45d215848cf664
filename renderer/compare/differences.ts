import { withDefaults } from '#shared/analysis/complete';
import { keyPairs } from '#shared/analysis/join';
import type { Condition } from '#shared/analysis/schema';
import { formatList, formatValue } from '#shared/format';
import { describeKeys } from '#shared/wording/join-keys';
import { levelRules } from '#shared/wording/merges';
import type { ComparedRun } from '../stores/compare';
import { canonical } from '../stores/fingerprint';

/** A run's settings in words, each under a key that is the same in every run. */
type Phrases = Map<string, string>;

/** Keys of the analysis file that don't read as words, as the controls call them. */
const WORDS: Record<string, string> = {
  import: 'reading',
  balanceOn: 'balanced on',
  outlierValue: 'outlier label',
  kReg: 'free ranks',
  epsilon: 'half-width',
  sigma: 'jitter',
  delimiter: 'separator',
  headerRow: 'names on line',
  unit: 'patient id',
  model: '',
  method: '',
};

function wordsOf(key: string): string {
  return Object.hasOwn(WORDS, key) ? WORDS[key] : key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

function valueText(value: unknown): string {
  if (typeof value === 'number') return formatValue(value);
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (Array.isArray(value)) return formatList(value.map(valueText)) || 'none';
  return typeof value === 'string' ? value : canonical(value);
}

/** Every value under `value`, by its path. Walking the settings, rather than listing them, misses no option. */
function leavesOf(value: unknown, path: string[] = []): [string, string][] {
  if (value === undefined) return [];
  const isBranch = Array.isArray(value) ? typeof value[0] === 'object' : typeof value === 'object';
  if (isBranch) return Object.entries(value!).flatMap(([key, part]) => leavesOf(part, [...path, key]));
  const name = path.map(wordsOf).filter(Boolean).join(' ');
  return [[path.join('.'), `${path.at(-1) === 'kind' ? path[0] : name} ${valueText(value)}`]];
}

function conditionText({ column, min, max, in: levels }: Condition): string {
  const ends = Object.entries({ '≥': min, '≤': max }).filter(([, end]) => end !== undefined);
  const parts = [
    ...(levels ? [`is ${levels.join(' or ')}`] : []),
    ...ends.map(([sign, end]) => `${sign} ${valueText(end)}`),
  ];
  return `${column} ${parts.join(' and ')}`.trim();
}

function phrasesOf({ job, summary }: ComparedRun, disputed: string[]): Phrases {
  const { features: _features, report: _report, groups, filter, ...rest } = withDefaults(job.settings);
  const used = new Set(summary.analysis.features);
  const without = disputed.filter((name) => !used.has(name));
  return new Map([
    ['data', `data ${job.data.name}`],
    ['newData', job.newData ? `new rows ${job.newData.name}` : 'no new rows'],
    [
      'join',
      job.join
        ? `joined to ${formatList(job.join.map(({ data, on }) => `${data.name} by ${describeKeys(keyPairs(on))}`))}`
        : 'no joined file',
    ],
    ['features', without.length ? `without ${formatList(without)}` : `with ${formatList(disputed)}`],
    ['filter', filter.length ? `where ${formatList(filter.map(conditionText))}` : 'no filter'],
    ...groups.map((group): [string, string] => {
      const rules = levelRules(group).join('; ');
      return [`groups.${group.column}`, rules ? `${group.column} ${rules}` : `by ${group.column}`];
    }),
    ...leavesOf(rest),
  ]);
}

/** For each of these runs, the settings in which it is not like all the others. */
export function differencesOf(runs: ComparedRun[]): string[] {
  const lists = runs.map(({ summary }) => summary.analysis.features ?? []);
  const disputed = [...new Set(lists.flat())].filter((name) => !lists.every((list) => list.includes(name)));
  const all = runs.map((run) => phrasesOf(run, disputed));
  const varies = (key: string): boolean => new Set(all.map((phrases) => phrases.get(key))).size > 1;
  return all.map((phrases) => [...phrases].flatMap(([key, phrase]) => (varies(key) ? phrase : [])).join(' · '));
}
