import type { Tone } from '../wording/verdicts';

export interface ChartTheme {
  /** Unquoted: ECharts writes it into an attribute as it is. */
  font: string;
  background: string;
  text: string;
  muted: string;
  grid: string;
  stripe: string;
  accent: string;
  accentSoft: string;
  /** Blue against vermilion, which stay apart in every common kind of colour blindness. Each is legible as text. */
  tones: Record<Tone, string>;
  /** One hue, for ordered amounts; it differs in lightness, so it survives a grey printer. */
  ramp: string[];
  /** For groups drawn together, each of which also has its own dash and shape. */
  series: string[];
}

export const LIGHT: ChartTheme = {
  font: 'Arial, Liberation Sans, Helvetica, sans-serif',
  background: '#ffffff',
  text: '#1b2430',
  muted: '#5a6675',
  grid: '#dde2e8',
  stripe: '#f4f6f8',
  accent: '#0b63a5',
  accentSoft: '#b9d6ec',
  tones: { pass: '#0b63a5', fail: '#bf3508', caution: '#806400', neutral: '#5a6675' },
  ramp: ['#c9dff0', '#7fb2d9', '#2f7db9', '#0b4677'],
  series: ['#0b63a5', '#d55e00', '#00835f', '#b5559a', '#1b2430'],
};

export const DARK: ChartTheme = {
  font: LIGHT.font,
  background: '#171c23',
  text: '#e6eaef',
  muted: '#a0abb9',
  grid: '#343d49',
  stripe: '#1e252e',
  accent: '#6cb6f0',
  accentSoft: '#27496a',
  tones: { pass: '#6cb6f0', fail: '#ff8c61', caution: '#e0cb5c', neutral: '#a0abb9' },
  ramp: ['#2b5378', '#3f80b8', '#7dbbec', '#cfe6fa'],
  series: ['#6cb6f0', '#ff8c61', '#4fd1a5', '#e79fd0', '#e6eaef'],
};

/** For CSS. Charts leave room for text by Arial's widths, so a wider stand-in, such as DejaVu Sans, is scaled to them. */
export const FONT_SIZE_ADJUST = 'ch-width 0.556';
