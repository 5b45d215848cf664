/** Moves the focus to the next or the previous of the elements marked `data-pane`, round and round. */
export function focusPane(step: 1 | -1): void {
  const panes = [...document.querySelectorAll<HTMLElement>('[data-pane]')];
  const current = panes.findIndex((pane) => pane.contains(document.activeElement));
  const next = current < 0 ? Math.min(0, step) : (current + step) % panes.length;
  panes.at(next)?.focus();
}
