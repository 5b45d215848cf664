export const PAGE_SCHEME = 'app';

/** Vite's server, under `npm run dev` alone. */
export const DEV_SERVER = import.meta.env.DEV ? process.env.ELECTRON_RENDERER_URL : undefined;

export const PAGE_ADDRESS = DEV_SERVER ? `${DEV_SERVER}/` : `${PAGE_SCHEME}://equicover/`;
export const REPORT_ADDRESS = `${PAGE_SCHEME}://report/`;
