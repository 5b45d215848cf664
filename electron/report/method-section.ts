import type { Analysis } from '#shared/analysis/schema';
import {
  countOf,
  formatExactPercent,
  formatList,
  formatName,
  formatNumber,
  formatPercent,
  formatValue,
} from '#shared/format';
import type { Race, SurrogateFigures } from '#shared/results/diagnostics';
import type { Summary } from '#shared/results/summary';
import type { Choice } from '#shared/specs/spec';
import { VIEWS } from '#shared/tasks/views';
import { CHOICES } from '#shared/wording/choices';
import { guaranteeAsFound } from '#shared/wording/follow-up';
import { guaranteeOf } from '#shared/wording/guarantee';
import { levelRules } from '#shared/wording/merges';
import { capitalised, isBalanced, rateScale, TERMS, termsFor } from '#shared/wording/terms';
import { bullets, facts, note, paragraph, part, table } from './elements';
import { type Content, html } from './markup';

const MOST_FEATURES = 40;

function valueText(value: unknown): string {
  if (typeof value === 'number') return formatValue(value);
  if (typeof value === 'string') return formatName(value, 40);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return formatList(value.map(valueText), 6);
  if (typeof value !== 'object' || value === null) return String(value);
  if ('kind' in value) return valueText(value.kind);
  return formatList(
    Object.entries(value).map(([key, inner]) => `${formatName(key, 40)} → ${valueText(inner)}`),
    6,
  );
}

/** The keys that don't explain themselves once their words are parted. */
const OPTION_NAMES: Record<string, string> = {
  balanceOn: 'columns',
  train: 'share to train',
  calibration: 'share to calibrate',
  unit: 'patient id',
  leafRows: 'fewest rows in a leaf',
  minRows: 'fewest rows',
  ridge: 'ridge penalty',
  epsilon: 'half-width',
  sigma: 'jitter',
  of: 'spread of',
  lowerTail: 'share of misses allowed below',
  randomized: 'ties broken at random',
  kReg: 'classes free of charge',
  rankPenalty: 'charge for each further class',
};

function optionName(key: string): string {
  return OPTION_NAMES[key] ?? key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

/** A choice, with its options. */
function described({ label, sentence }: Choice, options: object = {}): Content {
  const listed = Object.entries(options).filter(
    ([key, value]) => !['kind', 'control'].includes(key) && value !== undefined,
  );
  const settings = listed.map(([key, value]) => `${optionName(key)}: ${valueText(value)}`).join('; ');
  return html`<b>${label}.</b> ${sentence}${settings && html` <span class="byline">(${settings})</span>`}`;
}

function settings(summary: Summary): Content {
  const { analysis, appVersion, classes } = summary;
  const { task, model, method, u, surrogate, balance, split, groups, features = [], calibrationConfidence } = analysis;
  const { score, ...methodOptions } = method;
  const scale = rateScale(analysis);
  const terms = termsFor(analysis);
  const { hasDifficulty, targetNote } = VIEWS[task];
  const confidence =
    calibrationConfidence === undefined ? '' : `, with ${formatExactPercent(calibrationConfidence)} confidence`;
  const named = groups.map((group) => {
    const rules = levelRules(group).join('; ');
    return `${formatName(group.column)}${rules && ` (${rules})`}`;
  });
  const asGiven = method.kind === 'as-given';
  const usesU = hasDifficulty && !asGiven && method.kind !== 'cqr';
  const usesFeatures = model.kind !== 'supplied' || !['none', 'column', 'entropy', 'margin'].includes(u.kind);
  return facts(
    [capitalised(terms.outcome), analysis.target && [formatName(analysis.target, 200), targetNote?.(analysis)]],
    ...(VIEWS[task].settings?.(summary) ?? []),
    [
      'Classes',
      classes &&
        formatList(
          classes.map((name) => formatName(name, 40)),
          20,
        ),
    ],
    [
      'Features',
      usesFeatures &&
        formatList(
          features.map((name) => formatName(name, 40)),
          MOST_FEATURES,
        ),
    ],
    [capitalised(terms.model), described(CHOICES.model[model.kind], model)],
    ['Scale', analysis.transform !== 'none' && described(CHOICES.transform[analysis.transform])],
    [
      'Method',
      method.control
        ? described(CHOICES.control[method.control])
        : described(CHOICES.method[method.kind], methodOptions),
    ],
    [
      'Score',
      score && [described(CHOICES.score[score]), method.neverEmpty && ' An empty set was given the likeliest class.'],
    ],
    ['Difficulty u', usesU && described(CHOICES.u[u.kind], u)],
    ['Surrogate', surrogate && described(CHOICES.surrogate[surrogate.kind])],
    [
      capitalised(terms.goal),
      method.control === 'fdr'
        ? `${scale.goalText} false discovery rate (α = ${formatValue(analysis.alpha)})`
        : terms.hasGoal &&
          `${scale.goalText} ${terms.rate} (α = ${formatValue(analysis.alpha)})${confidence}. The audit tolerates ${formatExactPercent(scale.edge)}.`,
    ],
    ['Groups', formatList(named) || 'None'],
    [
      'Balance',
      !asGiven &&
        described(
          CHOICES.balance[balance],
          isBalanced(analysis) && balance !== 'classes' ? { balanceOn: analysis.balanceOn } : {},
        ),
    ],
    [
      'Small groups',
      isBalanced(analysis) && balance !== 'strictest' && described(CHOICES.smallGroups[analysis.smallGroups]),
    ],
    ['Split', !(asGiven && split.kind === 'random') && described(CHOICES.split[split.kind], split)],
    ['Seed and version', `Seed ${analysis.seed}, Equicover ${appVersion}`],
  );
}

function race({ criterion, candidates, chosen }: Race): Content {
  return [
    paragraph(`${capitalised(criterion).replace(/\.?$/, '.')} The choice was: ${chosen}.`),
    candidates.some(({ figure }) => Number.isFinite(figure))
      ? table(
          [
            { heading: 'Candidate', cell: ({ name }) => name },
            { heading: 'Figure', numeric: true, cell: ({ figure }) => formatNumber(figure, 4) },
          ],
          candidates,
          ({ name }) => (name === chosen ? 'total' : ''),
        )
      : bullets(candidates.map(({ name }) => name)),
  ];
}

function fidelity(figures: SurrogateFigures, { task, method }: Analysis): Content {
  const rows = [
    {
      name: `Teacher (${CHOICES.method[method.kind].label})`,
      coverage: figures.teacherCoverage,
      size: figures.teacherSize,
    },
    { name: 'Surrogate, after calibration', coverage: figures.coverage, size: figures.size },
  ];
  const gap = VIEWS[task].surrogateGap?.(figures.error) ?? '';
  const speed =
    figures.speedUp >= 1
      ? `${formatNumber(figures.speedUp, 2)} times as fast as`
      : `slower: ${formatNumber(figures.speedUp, 2)} times the speed of`;
  return [
    table(
      [
        { heading: `On ${countOf(figures.rows, 'test row')}`, cell: ({ name }) => name },
        { heading: 'Coverage', numeric: true, cell: ({ coverage }) => formatPercent(coverage) },
        { heading: `Mean ${TERMS[task].size}`, numeric: true, cell: ({ size }) => formatNumber(size) },
      ],
      rows,
    ),
    note(`${gap} As timed in this run, the surrogate is ${speed} its teacher.`),
  ];
}

/** What was done, and what that does and does not promise. */
export function methodSection(summary: Summary): Content {
  const { assumes, doesNotSay } = guaranteeOf(summary.analysis, summary.warnings);
  return [
    settings(summary),
    part('The guarantee', html`<p class="promise">${guaranteeAsFound(summary)}</p>`),
    part('What is assumed', bullets(assumes)),
    part('What it does not say', bullets(doesNotSay)),
    part('The automatic choice', summary.race && race(summary.race)),
    part('How closely the surrogate follows', summary.surrogate && fidelity(summary.surrogate, summary.analysis)),
  ];
}
