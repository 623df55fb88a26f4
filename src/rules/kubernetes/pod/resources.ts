import { dnsLabel, dnsSubdomain } from '../../../formats/names.js';
import { parseQuantity, QUANTITY_UNIT } from '../../../formats/quantity.js';
import type { Field } from '../../../manifest/field.js';
import { exactlyOne, hasFormat, required } from '../../expect.js';
import type { Report } from '../../rule.js';
import { optionalFormat, requiredFormat, uniqueBy } from '../common/expect.js';
import {
  allowsOvercommit,
  checkContainerResourceName,
  isExtendedResource,
  isHugePages,
  nonNegativeQuantity,
  storedAmount,
  wholeQuantity,
} from '../common/quantities.js';
import { examplePod, mayName, unlessLiveFails, type Pod, type PodCheck } from './pod.js';

export const containerResources: PodCheck = {
  id: 'kubernetes/container-resources',
  remedy: 'Correct the request or the limit.',
  docs: {
    summary: 'Requests and limits name known resources, and no request is above its limit.',
    why: `Extended resources, such as GPUs, and huge pages cannot be overcommitted: they need a limit, and a request must
equal it. Extended resources come in whole numbers, and huge pages in whole pages.`,
    example: examplePod({ container: 'resources:\n  requests:\n    memory: 2Gi\n  limits:\n    memory: 1Gi' }),
  },
  check(pod, report) {
    for (const container of pod.containers) checkRequirements(container.get('resources'), report);
    checkOverhead(pod.spec.get('overhead'), report);
    unlessLiveFails(pod, report, checkWholePages);
  },
};

export const resourceClaims: PodCheck = {
  id: 'kubernetes/resource-claim',
  remedy: 'Correct the claim, or declare it in spec.resourceClaims.',
  docs: {
    summary: 'A pod’s resource claims are valid, and its containers use only those that it declares.',
    why: 'Each entry of `resourceClaims` has a unique name, and names either a ResourceClaim or a template for one.',
    example: examplePod({ container: 'resources:\n  claims:\n    - name: gpu' }),
  },
  check({ spec, containers, release }, report) {
    const declared = spec.get('resourceClaims');
    uniqueBy(declared.items, 'name', report);
    for (const claim of declared.items) {
      const source = release.atLeast('1.31') ? claim : claim.get('source');
      const members = ['resourceClaimName', 'resourceClaimTemplateName'];
      requiredFormat(claim.get('name'), report, dnsLabel);
      exactlyOne(source, report, members);
      for (const member of members) optionalFormat(source.get(member), report, dnsSubdomain);
    }
    for (const container of containers)
      checkUsedClaims(container.get('resources').get('claims').items, declared, report);
  },
};

/** A Pod's or a RuntimeClass's overhead, which the server checks as it does a container's limits. */
export function checkOverhead(overhead: Field, report: Report): void {
  const amounts = overhead.entries;
  for (const amount of amounts) {
    checkAmount(amount, report);
    if (isHugePages(amount.name)) checkPages(amount, report);
  }
  checkHugePagesHaveCompany(overhead, amounts, report);
}

export function checkRequirements(resources: Field, report: Report): void {
  if (resources.empty) return;
  const limits = resources.get('limits');
  const requests = resources.get('requests').entries;
  const amounts = [...limits.entries, ...requests];
  for (const amount of amounts) checkAmount(amount, report);
  for (const request of requests) checkAgainstLimit(request, limits.get(request.name), report);
  checkHugePagesHaveCompany(resources, amounts, report);
}

function checkAmount(amount: Field, report: Report): void {
  if (!checkContainerResourceName(amount, report) || !nonNegativeQuantity(amount, report)) return;
  if (isExtendedResource(amount.name)) wholeQuantity(amount, report);
}

function checkAgainstLimit(request: Field, limit: Field, report: Report): void {
  if (request.value === limit.value) return;
  const exact = !allowsOvercommit(request.name);
  if (!limit.present) {
    if (exact) report(limit, `is required, as ${request.name} is requested and cannot be overcommitted`);
    return;
  }
  const [asked, most] = [storedAmount(request), storedAmount(limit)];
  if (asked === undefined || most === undefined) return;
  if (exact && asked !== most) report(request, `is ${request.shown}, but must equal its limit of ${limit.shown}`);
  else if (asked > most) report(request, `is ${request.shown}, which is above its limit of ${limit.shown}`);
}

function checkHugePagesHaveCompany(resources: Field, amounts: readonly Field[], report: Report): void {
  if (!amounts.some(({ name }) => isHugePages(name))) return;
  if (amounts.some(({ name }) => name === 'cpu' || name === 'memory')) return;
  report(resources, 'asks for huge pages, and so must ask for cpu or memory too');
}

function checkWholePages({ spec, containers }: Pod, report: Report): void {
  const lists: Field[] = [];
  for (const holder of [spec, ...containers]) {
    const resources = holder.get('resources');
    if (!resources.empty) lists.push(resources.get('limits'), resources.get('requests'));
  }
  for (const list of lists) {
    for (const amount of list.entries) if (isHugePages(amount.name)) checkPages(amount, report);
  }
}

export function checkPages(amount: Field, report: Report): void {
  const size = parseQuantity(amount.name.slice('hugepages-'.length)) ?? 0n;
  const bytes = ((parseQuantity(amount.value) ?? 0n) + QUANTITY_UNIT - 1n) / QUANTITY_UNIT;
  if (size <= 0n || size % QUANTITY_UNIT !== 0n) report(amount, 'names no page size, as hugepages-2Mi does');
  else if (bytes % (size / QUANTITY_UNIT) !== 0n) {
    report(amount, `is ${amount.shown}, but must be a whole number of pages`);
  }
}

export function checkUsedClaims(claims: readonly Field[], declared: Field, report: Report): void {
  for (const [index, claim] of claims.entries()) {
    const [name, request] = [claim.get('name'), claim.get('request')];
    hasFormat(request, report, dnsLabel);
    if (!required(name, report)) continue;
    if (!mayName(declared, name.string)) report(name, `is ${name.shown}, which is not among the pod's resourceClaims`);
    // An entry without a request takes the whole claim, so it overlaps with any other.
    const overlaps = (other: Field) =>
      other.get('name').value === name.value &&
      (request.empty || other.get('request').empty || other.get('request').value === request.value);
    if (claims.slice(0, index).some(overlaps)) report(name, `repeats ${name.shown}, which this container already uses`);
  }
}
