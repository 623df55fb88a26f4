import { Field } from '../../manifest/field.js';
import type { Manifest } from '../../manifest/manifest.js';
import type { Delivery } from '../scope.js';
import { argoDelivery } from './argocd.js';
import { fluxDelivery } from './flux.js';
import { helmDelivery } from './helm.js';
import type { Policy } from './policy.js';

/** An object's own settings count only for the applier that reads them, and all count where the applier is unknown. */
export function deliveryUnder(policy: Policy, before: Manifest | undefined, after: Manifest | undefined): Delivery {
  const { applier, mode, instead } = policy;
  const live = new Field(before?.object).get('metadata');
  const sent = new Field(after?.object).get('metadata');
  const orphanedBy = policy.ownerDeleted ? policy.outlivesOwnerBy : policy.orphanedBy;
  const delivery: Delivery = {
    ...(mode && { mode }),
    ...(instead && { instead }),
    ...(orphanedBy && { orphanedBy }),
    ...(applier === 'flux' && { refusesDuplicateKeys: true }),
  };
  if (applier === 'unknown' || applier === 'flux') Object.assign(delivery, fluxDelivery(live, sent));
  if (applier === 'unknown' || applier === 'helm' || applier === 'flux-helm') {
    Object.assign(delivery, helmDelivery(live, sent));
  }
  if (applier === 'unknown' || applier === 'helm' || applier === 'argocd') {
    Object.assign(delivery, argoDelivery(policy, live, sent));
  }
  return delivery;
}
