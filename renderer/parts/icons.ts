const RING = 'M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8z';

/** Strokes on a 16 × 16 grid. */
export const ICONS = {
  start: 'M2.5 7.5L8 2.5l5.5 5v6h-3.7v-4H6.2v4H2.5z',
  data: 'M2 3h12v10H2zM2 6.5h12M2 9.8h12M6 3v10',
  method: 'M2 4.5h7m3 0h2M2 11.5h2m3 0h7M9 2.8h3v3.4H9zM4 9.8h3v3.4H4z',
  coverage: 'M10 1.5v13M6.5 4h7M2 8h5M7.5 12h6',
  results: 'M3.5 8v5.5M2 8h3M2 13.5h3M8 5v7M6.5 5h3M6.5 12h3M12.5 2.5v8M11 2.5h3M11 10.5h3',
  apply: 'M2 8h8M7 5l3 3-3 3M10 2.5h3.5v11H10',
  compare: 'M2.5 3h4.2v10H2.5zM9.3 3h4.2v10H9.3z',
  report: 'M3.5 1.8h6l3 3v9.4h-9zM6 8h4M6 11h4',
  help: `${RING}M6.2 6.4a1.8 1.8 0 1 1 2.7 1.5c-.6.4-.9.7-.9 1.3M8 11.4v.1`,
  info: `${RING}M8 7.4v3.8M8 5v.1`,
  problem: `${RING}M8 4.8v3.8M8 11v.1`,
  warning: 'M8 2.2l6.3 11H1.7zM8 6.5v3M8 11.4v.1',
  folder: 'M1.8 3.5h4.4l1.5 1.8h6.5v7.7H1.8z',
  run: 'M4.5 2.8l8.5 5.2-8.5 5.2z',
  save: 'M8 2v8M5 7l3 3 3-3M2.5 11v2.5h11V11',
  close: 'M4 4l8 8M12 4l-8 8',
  next: 'M6 3.5L10.5 8 6 12.5',
  up: 'M8 12.5v-9M4.5 7L8 3.5 11.5 7',
  down: 'M8 3.5v9M4.5 9L8 12.5 11.5 9',
  lock: 'M3.5 7h9v6.8h-9zM5.3 7V4.9a2.7 2.7 0 0 1 5.4 0V7',
} as const;

export type IconName = keyof typeof ICONS;
