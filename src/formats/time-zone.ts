import { TIME_ZONES } from './data/time-zones.js';

/** Whether it is a name of the IANA database, spelt exactly. `Intl` is no judge: it takes `pst` and `europe/paris`. */
export function isTimeZone(text: string): boolean {
  return !text.includes(' ') && TIME_ZONES.includes(` ${text} `);
}

/** The name that differs from this text only in case, or in spaces for underscores. */
export function timeZoneMeantBy(text: string): string | undefined {
  const start = TIME_ZONES.toLowerCase().indexOf(` ${text.toLowerCase().replaceAll(' ', '_')} `) + 1;
  return start > 0 ? TIME_ZONES.slice(start, TIME_ZONES.indexOf(' ', start)) : undefined;
}
