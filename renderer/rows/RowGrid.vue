<script setup lang="ts">
import {
  CellStyleModule,
  createGrid,
  InfiniteRowModelModule,
  NumberFilterModule,
  RowApiModule,
  TextFilterModule,
  themeQuartz,
  TooltipModule,
  type GridApi,
  type IGetRowsParams,
} from 'ag-grid-community';
import { onMounted, onUnmounted, useTemplateRef, watch } from 'vue';
import type { Problem } from '#shared/problem';
import type { Cell, RowPage, RowQuery, RowSource } from '#shared/results/rows';
import type { Summary } from '#shared/results/summary';
import { canonical } from '../stores/fingerprint';
import { problemToShow } from '../stores/messages';
import { useTable } from '../stores/table';
import { useWork } from '../stores/work';
import { gridColumns } from './grid-columns';
import { rowFilter } from './grid-filters';

const MODULES = [
  InfiniteRowModelModule,
  NumberFilterModule,
  TextFilterModule,
  CellStyleModule,
  RowApiModule,
  TooltipModule,
];

const THEME = themeQuartz.withParams({
  accentColor: 'var(--accent)',
  backgroundColor: 'var(--surface)',
  foregroundColor: 'var(--text)',
  borderColor: 'var(--line)',
  headerBackgroundColor: 'var(--page)',
  headerTextColor: 'var(--muted)',
  rowHoverColor: 'var(--hover)',
  browserColorScheme: 'inherit',
  fontFamily: 'inherit',
  fontSize: 13,
  headerFontSize: 12,
  headerFontWeight: 600,
  headerHeight: 32,
  rowHeight: 28,
  cellHorizontalPadding: 8,
  iconSize: 14,
  spacing: 5,
  wrapperBorderRadius: 6,
});

const props = defineProps<{ source: RowSource; summary: Summary; scope: Pick<RowQuery, 'filters' | 'group'> }>();
const emit = defineEmits<{
  total: [rows: number];
  row: [row: { row: number; remarks: string[] }];
  problem: [problem: Problem | undefined];
}>();

const work = useWork();
const holder = useTemplateRef('holder');
let grid: GridApi<Cell[]> | undefined;
let columns: RowPage['columns'] = [];

async function page(query: RowQuery): Promise<RowPage | undefined> {
  const outcome = await work.perform('Finding rows', 'rows', { source: props.source, query });
  emit('problem', problemToShow(outcome));
  return outcome.ok ? outcome.value : undefined;
}

async function getRows({
  startRow,
  endRow,
  sortModel: [sort],
  filterModel,
  successCallback,
  failCallback,
}: IGetRowsParams): Promise<void> {
  const filters = Object.keys(filterModel).map((id) => rowFilter(columns[Number(id)].name, filterModel[id]));
  const found = await page({
    start: startRow,
    count: endRow - startRow,
    sort: sort && { column: columns[Number(sort.colId)].name, descending: sort.sort === 'desc' },
    filters: [...(props.scope.filters ?? []), ...filters],
    group: props.scope.group,
  });
  if (!grid) return;
  if (!found) return failCallback();
  successCallback(found.rows, found.total);
  emit('total', found.total);
  // A jump by keyboard lands on a row before it is loaded.
  selectFocusedRow();
}

function selectFocusedRow(): void {
  const focused = grid?.getFocusedCell();
  const cells = focused && grid?.getDisplayedRowAtIndex(focused.rowIndex)?.data;
  if (!cells) return;
  // A reason or a note may be longer than its cell.
  const remarks = cells.filter((cell, i) => cell && ['cp_reason', 'cp_note'].includes(columns[i].name));
  emit('row', { row: Number(cells[0]), remarks: remarks.map(String) });
}

async function load(): Promise<void> {
  const first = await page({ start: 0, count: 0 });
  if (!first || !grid) return;
  columns = first.columns;
  grid.updateGridOptions({
    columnDefs: gridColumns(columns, props.summary.analysis, useTable().decimal),
    datasource: { getRows },
  });
}

onMounted(() => {
  grid = createGrid<Cell[]>(
    holder.value!,
    {
      theme: THEME,
      rowModelType: 'infinite',
      cacheBlockSize: 100,
      maxBlocksInCache: 20,
      blockLoadDebounceMillis: 20,
      // The arrow keys move within the grid. Tab leaves it, or it would visit millions of cells.
      tabToNextCell: () => false,
      tabToNextHeader: () => false,
      enableBrowserTooltips: true,
      animateRows: false,
      onCellFocused: selectFocusedRow,
    },
    { modules: MODULES },
  );
  void load();
});
onUnmounted(() => {
  grid?.destroy();
  grid = undefined;
});
watch([() => props.summary, () => canonical(props.scope)], load);
</script>

<template>
  <div ref="holder" class="holder" />
</template>

<style scoped>
.holder {
  position: absolute;
  inset: 0;
}

/* The focused row is kept while scrolled far away, and must not lengthen the scroll. */
.holder :deep(.ag-grid-scrolling-rows) {
  overflow-y: clip;
}

.holder :deep(.alarming) {
  color: var(--bad);
  font-weight: 600;
}

.holder :deep(.ag-header-cell:not(:hover, :focus-within, .ag-header-cell-filtered) .ag-header-cell-filter-button) {
  opacity: 0;
}

.holder :deep(.ag-row-focus) {
  background: var(--accent-soft);
}
</style>

<style>
/* AG Grid grows an empty div to find how tall its rows may stack. Beyond 2²⁴ px, Chromium draws them out of line. */
body > div:empty {
  max-height: 16000000px;
}
</style>
