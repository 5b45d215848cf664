import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { protocol, type Session } from 'electron';
import { PAGE_SCHEME, REPORT_ADDRESS } from './addresses';

const PAGE_FOLDER = join(import.meta.dirname, '..', 'renderer');

const TYPES: Partial<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

const NOTHING_ELSE = "default-src 'none'; base-uri 'none'; form-action 'none'";
// The grid, the charts' tooltips and the report's preview all set styles inline.
const PAGE_POLICY = `${NOTHING_ELSE}; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src 'self' data:`;
const REPORT_POLICY = `${NOTHING_ELSE}; style-src 'unsafe-inline'; img-src data:; font-src data:`;

function respond(body: string | Uint8Array<ArrayBuffer>, extension: string, policy: string): Response {
  const type = TYPES[extension] ?? 'application/octet-stream';
  return new Response(body, { headers: { 'Content-Type': type, 'Content-Security-Policy': policy } });
}

const notFound = (): Response => new Response(null, { status: 404 });

/** Pages come from a scheme of their own, as one loaded from `file:` could read other files. */
export function declarePageScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: PAGE_SCHEME, privileges: { standard: true, secure: true } }]);
}

export function servePage(session: Session): void {
  session.protocol.handle(PAGE_SCHEME, ({ url }) => {
    // Parsing has resolved any `..`, and the path is never decoded, so it can't leave the folder.
    const { pathname } = new URL(url);
    const file = join(PAGE_FOLDER, pathname === '/' ? 'index.html' : pathname);
    return readFile(file).then((bytes) => respond(bytes, extname(file), PAGE_POLICY), notFound);
  });
}

/** From memory: a `data:` address stops at 2 MB, and a file would leave a copy on the disk. */
export function serveReport(session: Session, html: string): void {
  session.protocol.handle(PAGE_SCHEME, ({ url }) =>
    url === REPORT_ADDRESS ? respond(html, '.html', REPORT_POLICY) : notFound(),
  );
}
