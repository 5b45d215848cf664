import type * as z from 'zod';
import { nearestName } from '../names';
import { refuse, type Problem } from '../problem';

type Issue = z.core.$ZodIssue;
type Schema = z.core.$ZodTypes;

function valueAt(root: unknown, path: readonly PropertyKey[]): unknown {
  return path.reduce((value, key) => (value as Record<PropertyKey, unknown> | null | undefined)?.[key], root);
}

/** The keys that the schema allows at a path, following the `kind` that the value chose. */
function keysAt(schema: z.core.$ZodType, value: unknown, path: readonly PropertyKey[]): string[] {
  const definition = (schema as Schema)._zod.def;
  const [step, ...rest] = path;
  switch (definition.type) {
    case 'optional':
    case 'default':
      return keysAt(definition.innerType, value, path);
    case 'array':
      return keysAt(definition.element, valueAt(value, [step]), rest);
    case 'union':
      return definition.options
        .filter((option) => option._zod.propValues?.kind?.has(valueAt(value, ['kind']) as string) ?? true)
        .flatMap((option) => keysAt(option, value, path));
    case 'object':
      if (step === undefined) return Object.keys(definition.shape);
      return keysAt(definition.shape[String(step)], valueAt(value, [step]), rest);
    default:
      return [];
  }
}

/** Of a union's failures, the one from the branch that took the value's type. */
function mostTelling(issue: Issue): Issue {
  if (issue.code !== 'invalid_union') return issue;
  const inner = issue.errors.flat().find(({ code, path }) => code !== 'invalid_type' || path.length > 0);
  return inner ? mostTelling({ ...inner, path: [...issue.path, ...inner.path] }) : issue;
}

function oneOf(values: readonly unknown[]): string {
  return `one of ${values.map((value) => JSON.stringify(value)).join(', ')}`;
}

const TYPE_WORDS: Record<string, string> = {
  int: 'a whole number',
  number: 'a number, without quotes',
  string: 'text in quotes',
  boolean: 'true or false',
  array: 'a list in square brackets',
};

function expectation(issue: Issue): string {
  switch (issue.code) {
    case 'invalid_value':
      return oneOf(issue.values);
    case 'invalid_type':
      return TYPE_WORDS[issue.expected] ?? 'an object in braces, such as {"kind": "…"}';
    case 'invalid_format':
      return 'a number, or a date such as "2024-01-31"';
    case 'too_small':
      if (issue.origin === 'string') return 'text that is not empty';
      if (issue.origin === 'array') return `a list of at least ${issue.minimum}`;
      return `${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
    case 'too_big':
      if (issue.origin === 'string') return `text of at most ${issue.maximum} in length`;
      return `${issue.inclusive ? 'at most' : 'less than'} ${issue.maximum}`;
    default:
      return 'options' in issue && Array.isArray(issue.options) ? oneOf(issue.options) : 'a value of another kind';
  }
}

function describe(issue: Issue, schema: z.ZodType, root: unknown): Problem {
  if (issue.code === 'unrecognized_keys') {
    const key = [...issue.path, issue.keys[0]].join('.');
    const nearest = nearestName(issue.keys[0], keysAt(schema, root, issue.path));
    const remedy = nearest ? `Did you mean "${nearest}"? Otherwise remove it.` : 'Remove it.';
    return { code: 'unknown-key', key, message: `"${key}" is not a known key.`, remedy };
  }
  const key = issue.path.join('.');
  const name = key ? `"${key}"` : 'The content';
  const found = valueAt(root, issue.path);
  const shown =
    typeof found === 'object' && found !== null ? 'has the wrong form' : `can't be ${JSON.stringify(found)}`;
  const wanted = key === 'alpha' ? 'a number between 0 and 1: 0.1 asks for 90% coverage' : expectation(issue);
  return {
    code: 'bad-value',
    key,
    message: found === undefined ? `${name} is missing.` : `${name} ${shown.slice(0, 100)}.`,
    remedy: `Make it ${wanted}.`,
  };
}

/** The value as the schema reads it. Otherwise refuses, naming the key and what it should hold. */
export function parseWith<S extends z.ZodType>(schema: S, value: unknown, file?: string): z.output<S> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  // A mistyped key also shows as a missing one, and the mistyping is the cause.
  const issues = parsed.error.issues.map(mostTelling);
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  return refuse({ ...describe(issue, schema, value), file });
}
