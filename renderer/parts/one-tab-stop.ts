import type { Directive } from 'vue';

const buttonsIn = (element: Element): HTMLButtonElement[] => [...element.querySelectorAll('button')];

function leaveStopAt(part: HTMLElement, wanted?: EventTarget | null): void {
  const buttons = buttonsIn(part);
  const stop =
    buttons.find((button) => button === wanted) ??
    buttons.find((button) => button.getAttribute('tabindex') === '0') ??
    buttons.at(0);
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
}

/** The button that a key leads to, if it leads to one. */
function buttonAfter(key: string, from: HTMLButtonElement, part: HTMLElement): HTMLButtonElement | undefined {
  const all = buttonsIn(part);
  const columnOf = (button: HTMLElement): number | undefined =>
    button.closest<HTMLTableCellElement>('th, td')?.cellIndex;
  const column = all.filter((button) => columnOf(button) === columnOf(from));
  const targets: Record<string, HTMLButtonElement | undefined> = {
    ArrowLeft: all[all.indexOf(from) - 1],
    ArrowRight: all[all.indexOf(from) + 1],
    ArrowUp: column[column.indexOf(from) - 1],
    ArrowDown: column[column.indexOf(from) + 1],
    Home: all.at(0),
    End: all.at(-1),
  };
  return targets[key];
}

/** Makes the buttons in part of a table one stop for Tab. The arrow keys, Home and End move among them. */
export const vOneTabStop: Directive<HTMLElement> = {
  mounted(part) {
    leaveStopAt(part);
    part.addEventListener('focusin', ({ target }) => leaveStopAt(part, target));
    part.addEventListener('keydown', (event) => {
      const next = event.target instanceof HTMLButtonElement && buttonAfter(event.key, event.target, part);
      if (!next) return;
      event.preventDefault();
      next.focus();
    });
  },
  updated: (part) => leaveStopAt(part),
};
