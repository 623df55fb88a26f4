// Cron schedules as Kubernetes reads them, which is with the standard parser of github.com/robfig/cron, version 3.
import { parseDuration, parseInteger } from './go.js';
import { isTimeZone } from './time-zone.js';
import { listOf } from './wording.js';

interface Unit {
  name: string;
  min: number;
  max: number;
  /** Names for the values from `min` on. */
  words?: readonly string[];
}

const UNITS: readonly Unit[] = [
  { name: 'minute', min: 0, max: 59 },
  { name: 'hour', min: 0, max: 23 },
  { name: 'day of the month', min: 1, max: 31 },
  {
    name: 'month',
    min: 1,
    max: 12,
    words: ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'],
  },
  { name: 'day of the week', min: 0, max: 6, words: ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'] },
];
const SHORTHANDS = ['@yearly', '@annually', '@monthly', '@weekly', '@daily', '@midnight', '@hourly'];
const EVERY = '@every ';

/** What is wrong with a schedule, as a clause, or undefined if it is valid. */
export function cronFault(schedule: string): string | undefined {
  const [prefix = '', zone] = /^(?:CRON_)?TZ=([^ ]*)/.exec(schedule) ?? [];
  if (zone && zone !== 'Local' && !isTimeZone(zone)) return 'its time zone is not known';
  const text = prefix ? schedule.slice(prefix.length).trim() : schedule;
  if (text.startsWith('@')) return shorthandFault(text);
  const fields = text.split(/\s+/).filter(Boolean);
  if (fields.length !== UNITS.length) return `it has ${fields.length} fields, and needs ${UNITS.length}`;
  for (const [index, unit] of UNITS.entries()) {
    for (const range of fields[index]?.split(',').filter(Boolean) ?? []) {
      const fault = rangeFault(range, unit);
      if (fault) return `its ${unit.name} ${fault}`;
    }
  }
  return undefined;
}

function shorthandFault(text: string): string | undefined {
  if (!text.startsWith(EVERY)) {
    return SHORTHANDS.includes(text) ? undefined : `the shorthands are ${listOf([...SHORTHANDS, '@every'], 'and')}`;
  }
  return parseDuration(text.slice(EVERY.length)) === undefined ? '@every needs a duration such as 90m' : undefined;
}

function rangeFault(range: string, { min, max, words }: Unit): string | undefined {
  const [span = '', step = '1', ...moreSteps] = range.split('/');
  if (moreSteps.length > 0 || (parseInteger(step) ?? 0) < 1) return 'must have a single step of at least 1';
  const [low = '', high = low, ...moreEnds] = span.split('-');
  if (low === '*' || low === '?') return undefined;
  const valueOf = (text: string) => {
    const position = words?.indexOf(text.toLowerCase()) ?? -1;
    return position < 0 ? (parseInteger(text) ?? NaN) : min + position;
  };
  const [start, end] = [valueOf(low), valueOf(high)];
  if (moreEnds.length > 0 || !(start >= min && start <= max && end <= max)) return `must be from ${min} to ${max}`;
  return start > end ? 'has a range that ends before it starts' : undefined;
}
