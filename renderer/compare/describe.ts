import { withDefaults } from '#shared/analysis/complete';
import { isAutomatic } from '#shared/analysis/needs-fit';
import type { Analysis } from '#shared/analysis/schema';
import { countOf, formatList, formatName, formatValue } from '#shared/format';
import { VIEWS } from '#shared/tasks/views';
import { CHOICES } from '#shared/wording/choices';
import { rateScale, termsFor } from '#shared/wording/terms';
import type { ComparedRun } from '../stores/compare';
import { differencesOf } from './differences';

type Facet = (analysis: Analysis) => string | undefined;

const RECIPE: Facet[] = [
  ({ model }) => CHOICES.model[model.kind].label,
  ({ method }) => (method.control ? CHOICES.control[method.control] : CHOICES.method[method.kind]).label,
  ({ method }) => method.score && CHOICES.score[method.score].label,
  ({ task, u }) => (VIEWS[task].hasDifficulty ? `u: ${CHOICES.u[u.kind].label}` : undefined),
  ({ surrogate }) => surrogate && CHOICES.surrogate[surrogate.kind].label,
  ({ transform }) => (transform === 'none' ? undefined : CHOICES.transform[transform].label),
  ({ balance }) => CHOICES.balance[balance].label,
  (analysis) => VIEWS[analysis.task].recipe?.(analysis),
  (analysis) => (termsFor(analysis).hasGoal ? `${rateScale(analysis).goalText} ${termsFor(analysis).goal}` : undefined),
];

const COHORT: Facet[] = [
  ({ target }) => target && `outcome ${formatName(target)}`,
  ({ groups }) =>
    `groups: ${
      formatList(
        groups.map(({ column }) => formatName(column)),
        3,
      ) || 'none'
    }`,
  ({ features }) => features && countOf(features.length, 'feature'),
  ({ filter }) => (filter.length ? countOf(filter.length, 'filter') : undefined),
  ({ split }) => `split ${CHOICES.split[split.kind].label.toLowerCase()}${split.unit ? ', by patient' : ''}`,
  ({ seed }) => `seed ${formatValue(seed)}`,
];

function describe(analysis: Analysis, facets: Facet[]): string {
  return facets.flatMap((facet) => facet(analysis) ?? []).join(' · ');
}

export function describeRecipe(analysis: Analysis): string {
  return describe(analysis, RECIPE);
}

/** Adds to each name that several runs have the finer settings in which they differ. */
function toldApart(runs: ComparedRun[], names: string[]): string[] {
  const finer = names.map((name, i) => {
    const alike = runs.filter((_, j) => names[j] === name);
    return [name, differencesOf(alike)[alike.indexOf(runs[i])]].filter(Boolean).join(' · ');
  });
  // What is left is two files of one name, or a default that one run spells out.
  return finer.map((name, i) => (finer.indexOf(name) < i ? `${name} (run ${runs[i].number})` : name));
}

/** Names each run by what sets it apart, and says what they all share. */
export function describeRuns(runs: ComparedRun[]): { shared: string; names: string[] } {
  const analyses = runs.map(({ summary }) => summary.analysis);
  const varies = (facet: Facet): boolean => new Set(analyses.map(facet)).size > 1;
  const varying = [...RECIPE, ...COHORT].filter(varies);
  const names = runs.map(({ job, summary }) => {
    const name = describe(summary.analysis, varying.length ? varying : RECIPE.slice(0, 1));
    return isAutomatic(withDefaults(job.settings)) ? `Automatic: ${name}` : name;
  });
  return {
    shared: describe(
      analyses[0],
      RECIPE.filter((facet) => !varies(facet)),
    ),
    names: toldApart(runs, names),
  };
}
