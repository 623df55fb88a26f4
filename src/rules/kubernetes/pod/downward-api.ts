import { qualifiedName } from '../../../formats/names.js';
import { parseQuantity } from '../../../formats/quantity.js';
import { listOf } from '../../../formats/wording.js';
import type { Field } from '../../../manifest/field.js';
import { oneOf, required } from '../../expect.js';
import type { Report } from '../../rule.js';

const IDENTITY = ['metadata.name', 'metadata.namespace', 'metadata.uid'];
const FIELDS = {
  file: [...IDENTITY, 'metadata.labels', 'metadata.annotations'],
  variable: [
    ...IDENTITY,
    'spec.nodeName',
    'spec.serviceAccountName',
    'status.hostIP',
    'status.hostIPs',
    'status.podIP',
    'status.podIPs',
  ],
};
const RESOURCE = /^(?:limits|requests)\.(?:(?:cpu|memory|ephemeral-storage)$|hugepages-)/;
const BYTE_DIVISORS = ['1', '1k', '1M', '1G', '1T', '1P', '1E', '1Ki', '1Mi', '1Gi', '1Ti', '1Pi', '1Ei'];

export type Destination = keyof typeof FIELDS;

export function checkFieldRef(reference: Field, report: Report, destination: Destination): void {
  const path = reference.get('fieldPath');
  oneOf(reference.get('apiVersion'), report, ['v1']);
  if (!required(path, report)) return;
  const [, map, key = ''] = /^metadata\.(labels|annotations)\['(.*)'\]$/s.exec(path.string) ?? [];
  if (map === undefined) {
    // `spec.host` is an old name of `spec.nodeName`.
    if (destination === 'file' || path.string !== 'spec.host') oneOf(path, report, FIELDS[destination]);
  } else if (!qualifiedName.test(map === 'labels' ? key : key.toLowerCase())) {
    report(path, `is ${path.shown}, but the key in brackets must be ${qualifiedName.expects}`);
  }
}

export function checkResourceFieldRef(reference: Field, report: Report, destination: Destination): void {
  const resource = reference.get('resource');
  if (destination === 'file') required(reference.get('containerName'), report);
  if (!required(resource, report)) return;
  if (RESOURCE.test(resource.string)) {
    checkDivisor(reference.get('divisor'), resource.string.endsWith('.cpu') ? ['1m', '1'] : BYTE_DIVISORS, report);
  } else {
    const resources = 'cpu, memory, ephemeral-storage or hugepages-<size>';
    report(resource, `is ${resource.shown}, but must be "limits." or "requests." followed by ${resources}`);
  }
}

function checkDivisor(divisor: Field, allowed: readonly string[], report: Report): void {
  const amount = parseQuantity(divisor.value);
  if (!amount) return;
  // The server compares spellings after shortening them within their notation: 1024Ki is 1Mi, but 1048576 is not.
  const match = allowed.find((unit) => parseQuantity(unit) === amount);
  const notation = (text: string) =>
    text.endsWith('i') ? 'binary' : /\d[eE][-+\d]/.test(text) ? 'exponent' : 'decimal';
  if (match === '1' || (match !== undefined && notation(match) === notation(divisor.string))) return;
  report(divisor, `is ${divisor.shown}, but must be ${listOf(allowed, 'or')} for this resource`);
}
