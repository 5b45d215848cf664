import type { Settings } from '#shared/analysis/schema';
import { formatList } from '#shared/format';
import type { Choice as Wording } from '#shared/specs/spec';
import type { Choice } from '../parts/choice';
import { useDraft } from '../stores/draft';
import { useFormerRoles } from '../stores/former-roles';
import { useMessages } from '../stores/messages';
import { useTable } from '../stores/table';
import { PRECEDENCE, reasonAgainst, settled, suitsTask, type RankedKey } from './precedence';
import { sideEffects } from './side-effects';

/** Makes a change, and says what else it changed. `subject` is a column that the user put in or out of the features. */
export function choose(change: Partial<Settings>, subject?: string): void {
  const draft = useDraft();
  const { columns } = useTable();
  const before = draft.settings;
  const { settings, reset } = settled(before, change);
  draft.change(useFormerRoles().handBack(before, settings, subject));
  const news = [
    ...(reset.length
      ? [`To suit this choice, Equicover reset the ${formatList(reset.map((key) => PRECEDENCE[key]))}.`]
      : []),
    ...sideEffects(before, draft.settings, columns, subject),
  ];
  if (news.length) useMessages().announce(news.join(' '));
}

export function choicesOf<Kind extends string>(wording: Record<Kind, Wording>): Choice<Kind>[] {
  return (Object.keys(wording) as Kind[]).map((value) => ({
    value,
    label: wording[value].label,
    sentence: wording[value].sentence,
    recommended: wording[value].automatic,
  }));
}

/** The choices that belong to the task, each disabled with its reason where an earlier setting rules it out. */
export function offered<Kind extends string, Key extends RankedKey>(
  wording: Record<Kind, Wording>,
  key: Key,
  settingOf: (kind: Kind) => Settings[Key],
): Choice<Kind>[] {
  const { settings } = useDraft();
  return choicesOf(wording)
    .filter(({ value }) => suitsTask(settings, key, settingOf(value)))
    .map((choice) => ({ ...choice, whyNot: reasonAgainst(settings, key, settingOf(choice.value)) }));
}

/** What a closed fold says of its contents. */
export function changedNote(...values: unknown[]): string | undefined {
  const changed = values.filter((value) => value !== undefined).length;
  return changed ? `${changed} changed` : undefined;
}
