import { app, type Session, type WebContents } from 'electron';
import { DEV_SERVER, PAGE_SCHEME } from './addresses';

const LOCAL_PROTOCOLS = [`${PAGE_SCHEME}:`, 'data:', 'blob:', 'devtools:'];

function isLocal(address: string): boolean {
  const { protocol, host } = new URL(address);
  return LOCAL_PROTOCOLS.includes(protocol) || (DEV_SERVER !== undefined && host === new URL(DEV_SERVER).host);
}

function closeSession(session: Session): void {
  session.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !isLocal(url) }));
  // With a language set, Chromium downloads its dictionary even while the spell checker is off.
  session.setSpellCheckerLanguages([]);
  session.setSpellCheckerEnabled(false);
  const allowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  session.setPermissionCheckHandler((_contents, permission) => allowed(permission));
  session.setPermissionRequestHandler((_contents, permission, answer) => answer(allowed(permission)));
  session.on('will-download', (event) => event.preventDefault());
}

function closeContents(contents: WebContents): void {
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.on('will-attach-webview', (event) => event.preventDefault());
  contents.on('will-frame-navigate', (event) => {
    const isReload = event.isMainFrame && event.url === contents.getURL();
    if (!isReload) event.preventDefault();
  });
  contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
}

/** Blocks the network for every session and page that the app will have. Must be called before the app is ready. */
export function stayOffline(): void {
  // What Chromium starts by itself (preconnects, proxy discovery, updates) passes no request filter.
  app.commandLine.appendSwitch('host-resolver-rules', `MAP * ~NOTFOUND${DEV_SERVER ? ', EXCLUDE localhost' : ''}`);
  app.commandLine.appendSwitch('no-proxy-server');
  app.commandLine.appendSwitch('disable-background-networking');
  app.commandLine.appendSwitch('disable-component-update');
  app.on('session-created', closeSession);
  app.on('web-contents-created', (_event, contents) => closeContents(contents));
}
