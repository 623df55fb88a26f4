import { nameFormat } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { inRange, required } from '../../expect.js';
import type { Report } from '../../rule.js';
import { requiredFormat } from './expect.js';

export const PROTOCOLS = ['TCP', 'UDP', 'SCTP'];

export const portName = nameFormat(
  /^(?=.*[a-z])[a-z0-9]+(?:-[a-z0-9]+)*$/,
  15,
  'a port name: up to 15 lower-case letters, digits and single inner "-", with at least one letter',
);

/** The port is required. */
export function checkPortNumber(port: Field, report: Report): boolean {
  return required(port, report) && inRange(port, report, 1, 65535);
}

/** The port is required. */
export function checkPortNumberOrName(port: Field, report: Report): boolean {
  if (typeof port.value !== 'string') return checkPortNumber(port, report);
  if (!/^[1-9]\d{0,4}$/.test(port.value)) return requiredFormat(port, report, portName);
  report(port, `is the text ${port.shown}, which is read as a port name: write the number without quotes`, {
    fix: { set: Number(port.value) },
  });
  return false;
}
