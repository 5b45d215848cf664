import type { AppEvent, MenuCommand, Step } from '#shared/bridge';
import { useApply } from '../stores/apply';
import { useNavigation } from '../stores/navigation';
import { useOpening } from '../stores/opening';
import { useRun } from '../stores/run';
import { useWork } from '../stores/work';
import { runAndShow, saveAnalysis } from './actions';
import { focusPane } from './panes';

/** A box enters its text when it loses the focus, which a shortcut doesn't take from it. */
function enterTypedText(): void {
  const box = document.activeElement;
  if (!(box instanceof HTMLInputElement || box instanceof HTMLTextAreaElement)) return;
  box.blur();
  box.focus();
}

function obey(command: MenuCommand): unknown {
  enterTypedText();
  switch (command) {
    case 'open':
      return useOpening().choose('any');
    case 'save':
    case 'save-as':
      return saveAnalysis(command === 'save-as');
    case 'run':
      return runAndShow();
    case 'cancel':
      return useWork().cancel();
    case 'export':
      return useNavigation().go('report');
    case 'next-pane':
    case 'previous-pane':
      return focusPane(command === 'next-pane' ? 1 : -1);
    case 'help':
      return useNavigation().openHelp();
    default:
      return useNavigation().go(command.slice('step:'.length) as Step);
  }
}

/** Acts on what the main process sends unasked. */
export function listen(event: AppEvent): void {
  if (event.kind === 'progress') useWork().progress = event.progress;
  else if (event.kind === 'menu') obey(event.command);
  else if (event.kind === 'opened') void useOpening().take(event.opened);
  else useRun().lost = useApply().lost = true;
}
