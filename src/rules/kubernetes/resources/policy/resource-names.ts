// The resources without a domain that quotas and limit ranges may name.
import { qualifiedName } from '../../../../formats/names.js';
import type { Field } from '../../../../manifest/field.js';
import type { Report } from '../../../rule.js';
import { keyHasFormat } from '../../common/expect.js';

export const COUNTED_RESOURCES = [
  'pods',
  'services',
  'services.nodeports',
  'services.loadbalancers',
  'configmaps',
  'secrets',
  'persistentvolumeclaims',
  'replicationcontrollers',
  'resourcequotas',
];

export function isQuotaResource(name: string): boolean {
  return (
    /^(?:(?:requests\.|limits\.)?(?:cpu|memory|ephemeral-storage)$|requests\.storage$|(?:requests\.)?hugepages-)/.test(
      name,
    ) || COUNTED_RESOURCES.includes(name)
  );
}

/** A key with a domain passes if it is well formed. One without must be known. */
export function checkResourceKey(member: Field, report: Report, isKnown: (name: string) => boolean): void {
  if (keyHasFormat(member, report, qualifiedName) && !member.name.includes('/') && !isKnown(member.name)) {
    report(member, 'is not a standard resource here, and any other needs a prefix, as in count/deployments.apps');
  }
}
