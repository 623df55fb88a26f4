// What sort of Service a spec describes.
import type { Field } from '../../../../manifest/field.js';

export const SERVICE_TYPES = ['ClusterIP', 'NodePort', 'LoadBalancer', 'ExternalName'];

/** Undefined if it is unknown or invalid, so that nothing can be said of the fields that depend on it. */
export function serviceTypeOf(spec: Field): string | undefined {
  const type = spec.get('type').string;
  return SERVICE_TYPES.includes(type) ? type : undefined;
}

export function isHeadless(spec: Field): boolean {
  return spec.get('clusterIP').value === 'None';
}

/** Whether the Service has an address, which the cluster chose as the manifest gave none. */
export function hasAllocatedIp(spec: Field): boolean {
  const type = serviceTypeOf(spec);
  return type !== undefined && type !== 'ExternalName' && spec.get('clusterIP').empty;
}

/** Headless and without a selector. It may have any IP families, whatever the cluster supports. */
export function isManualHeadless(spec: Field): boolean {
  return isHeadless(spec) && spec.get('selector').empty;
}

export function hasHealthCheck(spec: Field): boolean {
  return spec.get('type').value === 'LoadBalancer' && spec.get('externalTrafficPolicy').value === 'Local';
}

/** The field to edit for an item of `clusterIPs`, of which the first mirrors `clusterIP`. */
export function addressField(spec: Field, item: Field): Field {
  const first = spec.get('clusterIP');
  return item.key === 0 && item.value === first.value ? first : item;
}
