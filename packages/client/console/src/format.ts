import { element } from './dom.ts';

const NUMBER = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/**
 * Formats a number with its unit. A dash stands for what is not known, which is not the same as 0.
 */
export function figure(value: number | null, unit = ''): string {
  return value === null ? '–' : `${NUMBER.format(value)} ${unit}`.trim();
}

export function fileSize(bytes: number): string {
  return bytes < 1 << 20
    ? figure(Math.ceil(bytes / 1024), 'KiB')
    : figure(bytes / (1 << 20), 'MiB');
}

export function timestamp(ms: number): Node {
  const dateTime = new Date(ms).toISOString();
  return element('time', { dateTime, title: dateTime }, DATE.format(ms));
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** An error as a sentence. */
export function describeError(error: unknown): string {
  const text = capitalised(error instanceof Error ? error.message : String(error));
  return text.endsWith('.') ? text : `${text}.`;
}
