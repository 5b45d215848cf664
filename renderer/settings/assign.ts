import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';
import { choose } from './choose';
import { isPlain, withRole, type Role } from './roles';

export function assignRole(name: string, role: Role): void {
  const table = useTable();
  const column = table.column(name);
  if (column)
    choose(withRole(useDraft().settings, table.columns, column, role), isPlain(role) ? column.name : undefined);
}
