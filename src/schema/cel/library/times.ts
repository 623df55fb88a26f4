import { fail } from '../errors.js';
import { SECOND, type Tagged } from '../values.js';
import { splitSeconds } from './conversions.js';
import type { Definition } from './overload.js';

const DAY = 86_400_000;

/** Each reads a date that has been shifted so that its UTC fields are the local ones. */
const FIELDS: Record<string, (date: Date) => number> = {
  getFullYear: (date) => date.getUTCFullYear(),
  getMonth: (date) => date.getUTCMonth(),
  getDayOfYear: (date) => Math.round((date.getTime() - new Date(date).setUTCMonth(0, 1)) / DAY),
  getDayOfMonth: (date) => date.getUTCDate() - 1,
  getDate: (date) => date.getUTCDate(),
  getDayOfWeek: (date) => date.getUTCDay(),
  getHours: (date) => date.getUTCHours(),
  getMinutes: (date) => date.getUTCMinutes(),
  getSeconds: (date) => date.getUTCSeconds(),
  getMilliseconds: (date) => date.getUTCMilliseconds(),
};
const UNITS = { getHours: 3600n * SECOND, getMinutes: 60n * SECOND, getSeconds: SECOND, getMilliseconds: 1_000_000n };

export const times: Definition[] = [
  ...Object.entries(FIELDS).flatMap(([name, read]): Definition[] => {
    const run = ({ data }: Tagged<bigint>, zone = '+00:00') => BigInt(read(localDate(data, zone)));
    return [
      [`.${name}`, 'timestamp -> int', run],
      [`.${name}`, 'timestamp, string -> int', run, { work: () => 100 }],
    ];
  }),
  ...Object.entries(UNITS).map(([name, unit]): Definition => [
    `.${name}`,
    'duration -> int',
    ({ data }: Tagged<bigint>) => data / unit,
  ]),
];

function localDate(nanoseconds: bigint, zone: string): Date {
  const [seconds, rest] = splitSeconds(nanoseconds);
  const instant = Number(seconds) * 1000 + Number(rest / 1_000_000n);
  const offset = zone.includes(':') ? zone : offsetIn(zone || 'UTC', instant);
  const [, sign, hours, minutes] = /^([+-]?)(\d+):(\d+)/.exec(offset) ?? fail('a time zone is invalid');
  return new Date(instant + (Number(hours) * 60 + Number(minutes)) * (sign === '-' ? -60_000 : 60_000));
}

function offsetIn(timeZone: string, instant: number): string {
  try {
    const text = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }).format(instant);
    return text.split('GMT')[1] || '+00:00';
  } catch {
    return fail('a time zone is unknown');
  }
}
