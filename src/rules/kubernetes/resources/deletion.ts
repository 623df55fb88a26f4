import { createRule, type Details } from '../../rule.js';
import { example } from './example.js';

const LOSSES: Record<string, Details> = {
  PersistentVolumeClaim: {
    consequence:
      "If it is pruned, its volume and the data on it are lost, unless the volume's reclaim policy is Retain.",
  },
  Namespace: { consequence: 'If it is pruned, every object in it is deleted too, claims included.' },
  'apiextensions.k8s.io/CustomResourceDefinition': {
    consequence: 'If it is pruned, every object of its kind is deleted too, in all namespaces.',
  },
};

export const destructiveDeletion = createRule({
  id: 'kubernetes/destructive-deletion',
  kinds: Object.keys(LOSSES),
  severity: 'warning',
  consequence: 'If it is pruned, data is lost with it.',
  remedy: 'Make sure that this is meant. To keep the live object, exempt it from pruning in an earlier change.',
  docs: {
    summary: 'Deleting a claim, a namespace or a CRD is pointed out.',
    why: 'Each takes data with it that git cannot bring back. There is no warning where the deployment tool is known to leave the object in the cluster.',
    example: { base: example('v1 Namespace', 'shop'), head: '' },
  },
  checkDeletion({ id, old, delivery }, report) {
    if (!delivery.orphanedBy) report(old, 'is deleted by this change', LOSSES[id.groupKind]);
  },
});
