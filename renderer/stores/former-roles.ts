import { defineStore } from 'pinia';
import { watch } from 'vue';
import { isUsable } from '#shared/analysis/roles';
import type { Settings } from '#shared/analysis/schema';
import { isPlain, type Role, rolesOf, withRole } from '../settings/roles';
import { useDraft } from './draft';
import { useTable } from './table';

/** Whether each column was a feature before it became the outcome, u or the like, so that trying it loses nothing. */
export const useFormerRoles = defineStore('former-roles', () => {
  const draft = useDraft();
  const table = useTable();
  const former = new Map<string, Role>();

  /** `after`, with each column that it frees back in its former role. `subject` keeps the role that it was given. */
  function handBack(before: Settings, after: Settings, subject?: string): Settings {
    const [was, is] = [before, after].map((settings) => rolesOf(settings, table.columns));
    let settings = after;
    for (const column of table.columns) {
      const [from, to] = [was.get(column.name)!, is.get(column.name)];
      if (isPlain(from) && !isPlain(to)) former.set(column.name, from);
      if (isPlain(from) || !isPlain(to) || column.name === subject) continue;
      // An outcome that gives way to another is a feature, as it is when the features are not listed.
      const replacedOutcome = from === 'target' && after.target !== undefined && isUsable(column);
      const role = former.get(column.name) ?? (replacedOutcome ? 'feature' : to);
      if (role !== to) settings = withRole(settings, table.columns, column, role);
    }
    return settings;
  }

  watch(
    () => draft.edition,
    () => former.clear(),
    { flush: 'sync' },
  );

  return { handBack };
});
