import { qualifiedName } from '../../../formats/names.js';
import { parseQuantity, QUANTITY_UNIT } from '../../../formats/quantity.js';
import type { Field } from '../../../manifest/field.js';
import type { Report } from '../../rule.js';
import { keyHasFormat } from './expect.js';

const MILLI = QUANTITY_UNIT / 1000n;

/** In billionths, once rounded up to thousandths, as the server stores a request, a limit or a capacity. */
export function storedAmount(field: Field): bigint | undefined {
  const amount = parseQuantity(field.value);
  return amount === undefined || amount < 0n ? amount : ((amount + MILLI - 1n) / MILLI) * MILLI;
}

/** A field that holds no quantity passes: the schema reports a malformed one. */
export function nonNegativeQuantity(field: Field, report: Report): boolean {
  const holds = (parseQuantity(field.value) ?? 0n) >= 0n;
  if (!holds) report(field, `is ${field.shown}, but must not be negative`);
  return holds;
}

export function positiveQuantity(field: Field, report: Report): boolean {
  const holds = (parseQuantity(field.value) ?? 1n) > 0n;
  if (!holds) report(field, `is ${field.shown}, but must be more than 0`);
  return holds;
}

/** Whole once rounded up to thousandths, which is how the server tells. */
function isWhole(amount: bigint): boolean {
  const size = amount < 0n ? -amount : amount;
  return ((size + MILLI - 1n) / MILLI) % 1000n === 0n;
}

export function wholeQuantity(field: Field, report: Report): boolean {
  const holds = isWhole(parseQuantity(field.value) ?? 0n);
  if (!holds) report(field, `is ${field.shown}, but must be a whole number`);
  return holds;
}

export function isHugePages(name: string): boolean {
  return name.startsWith('hugepages-');
}

function isNativeResource(name: string): boolean {
  return !name.includes('/') || name.includes('kubernetes.io/');
}

/** A resource that a device plugin or an operator offers, such as `nvidia.com/gpu`. */
export function isExtendedResource(name: string): boolean {
  return !isNativeResource(name) && !name.startsWith('requests.') && qualifiedName.test(`requests.${name}`);
}

/** Requests of it may be lower than its limit. */
export function allowsOvercommit(name: string): boolean {
  return isNativeResource(name) && !isHugePages(name);
}

/** The key of a member of `requests` or `limits` must name a resource that a container can have. */
export function checkContainerResourceName(member: Field, report: Report): boolean {
  const { name } = member;
  if (name === 'cpu' || name === 'memory' || name === 'ephemeral-storage') return true;
  if (!keyHasFormat(member, report, qualifiedName)) return false;
  const holds = name.includes('/') ? isNativeResource(name) || isExtendedResource(name) : isHugePages(name);
  if (!holds) {
    report(
      member,
      'is not a resource of containers: use cpu, memory, ephemeral-storage, hugepages-<size> or a name such as example.com/gpu',
    );
  }
  return holds;
}
