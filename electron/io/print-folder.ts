/** How the command has Electron print: it names a private folder by a flag, and the two leave files there. */
export const PRINT_FOLDER = { flag: 'print-folder', html: 'report.html', pdf: 'report.pdf' } as const;
