import { dirname } from 'node:path';
import { app, shell } from 'electron';
import { withJoinFiles } from '#shared/analysis/join';
import type { Calls, FileRef, Opened, StartInfo } from '#shared/bridge';
import type { Outcome } from '#shared/problem';
import type { CalibrationInfo } from '#shared/results/summary';
import type { Session } from '#shared/session';
import { writeFiles } from '../io/write-files';
import type { Context } from './context';
import { CALIBRATIONS } from './dialogs';
import type { Drafts } from './drafts';
import { kindOf, openAnalysis, openFile } from './open-file';
import { listSamples, openSample } from './samples';

/** The session, with paths in place of the page's handles. */
function sessionCalls({ session, handles }: Context): Session<FileRef> {
  const table = (file: FileRef): string => handles.pathOf(file, 'table');
  const calibration = (file: FileRef): string => handles.pathOf(file, 'calibration');
  return {
    inspect: (request) =>
      session.call('inspect', {
        ...request,
        data: table(request.data),
        join: request.join && withJoinFiles(request.join, table),
      }),
    plan: (job) => session.call('plan', handles.resolveJob(job)),
    run: (job) => session.call('run', handles.resolveJob(job)),
    tryOut: (job) => session.call('tryOut', handles.resolveJob(job)),
    openCalibration: (request) => session.call('openCalibration', { calibration: calibration(request.calibration) }),
    apply: (request) =>
      session.call('apply', {
        ...request,
        calibration: calibration(request.calibration),
        data: [request.data].flat().map(table),
        join: request.join?.map((join) => ({ ...join, data: join.data.map(table) })),
      }),
    personFields: (request) => session.call('personFields', { calibration: calibration(request.calibration) }),
    answerPerson: (request) =>
      session.call('answerPerson', { ...request, calibration: calibration(request.calibration) }),
    rows: (request) => session.call('rows', request),
    rowDetail: (request) => session.call('rowDetail', request),
    band: (request) => session.call('band', request),
    reportHtml: (request) => session.call('reportHtml', request),
  };
}

/** The calls that write results, each to a place that the user picks in a dialog. */
function outputCalls(
  context: Context,
): Pick<Calls, 'saveCalibration' | 'recalibrate' | 'exportResults' | 'showFolder' | 'saveChart'> {
  const { session, handles, dialogs, profile } = context;

  async function saveAs(
    write: (to: { path: string; inputs: string[] }) => Promise<CalibrationInfo>,
  ): ReturnType<Calls['saveCalibration']> {
    // The Swedish locale writes YYYY-MM-DD, and unlike toISOString it uses local time.
    const name = `calibration-${new Date().toLocaleDateString('sv')}`;
    const path = await dialogs.savePath('Save the calibration', name, CALIBRATIONS);
    if (!path) return null;
    const info = await write({ path, inputs: handles.allPaths('analysis') });
    profile.remember(path);
    return { file: handles.grant(path, 'calibration'), info };
  }

  return {
    saveCalibration: ({ report }) => saveAs((to) => session.call('saveCalibration', { ...to, report })),
    async recalibrate({ from }) {
      // A refusal comes before the dialog.
      await session.call('recalibrate', { from });
      return saveAs((to) => session.call('recalibrate', { ...to, from }));
    },
    async exportResults(request) {
      const folder = await dialogs.exportFolder(await session.call('exportNames', request));
      if (!folder) return null;
      const inputs = handles.allPaths('analysis');
      const { files, cautions } = await session.call('exportResults', { ...request, folder, inputs });
      return { folder: handles.grant(folder, 'folder'), files, cautions };
    },
    async showFolder({ folder }) {
      // Not awaited: on Linux it may not settle until the file manager closes.
      void shell.openPath(handles.pathOf(folder, 'folder'));
      return null;
    },
    async saveChart({ name, format, content }) {
      const filter = { name: `${format.toUpperCase()} images`, extensions: [format] };
      const path = await dialogs.savePath('Save the chart', name, filter);
      if (!path) return null;
      const bytes = Buffer.from(content, format === 'png' ? 'base64' : 'utf8');
      await writeFiles([{ path, content: bytes }], handles.allPaths('table'));
      return handles.grant(path, 'chart');
    },
  };
}

async function startInfo({ handles, profile }: Context, opened?: Outcome<Opened>): Promise<StartInfo> {
  const unsaved = profile.unsaved.value;
  return {
    appVersion: app.getVersion(),
    samples: listSamples(),
    recent: profile.recent.map((path) => ({ ...handles.grant(path, kindOf(path)), folder: dirname(path) })),
    recovered: unsaved && (await openAnalysis(handles, unsaved)),
    opened,
  };
}

export function createCalls(
  context: Context,
  drafts: Drafts,
  openLaunchFile: () => Promise<Outcome<Opened> | undefined>,
): Calls {
  const { session, handles, dialogs } = context;
  return {
    ...sessionCalls(context),
    ...outputCalls(context),
    start: async () => startInfo(context, await openLaunchFile()),
    async chooseFile({ accept }) {
      const [path] = await dialogs.openPaths(accept);
      if (!path) return null;
      return accept === 'any' ? openFile(context, path) : { kind: accept, file: handles.grant(path, accept) };
    },
    chooseTables: async () => (await dialogs.openPaths('table', true)).map((path) => handles.grant(path, 'table')),
    openRecent: ({ file }) => openFile(context, handles.pathOf(file, 'table', 'analysis', 'calibration')),
    openSample: ({ id }) => openSample(context, id),
    async saveAnalysis({ draft, saveAs }) {
      const path = await drafts.save(draft, saveAs);
      return path ? handles.grant(path, 'analysis') : null;
    },
    async keepDraft({ draft }) {
      drafts.keep(draft);
      return null;
    },
    confirmLeave: () => drafts.confirmLeave(),
    async cancel() {
      await session.cancel();
      return null;
    },
  };
}
