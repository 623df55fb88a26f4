import { firstFew } from '../../../formats/first-few.js';
import { createRule, type Neighbours } from '../../rule.js';
import { exampleWorkload } from './examples.js';
import { nameOf, usesOf, workloadsIn } from './neighbours.js';

/** Kinds whose controller writes a Secret, and where they name it if not after themselves. */
const SECRET_MAKERS = {
  'bitnami.com/SealedSecret': 'metadata.name',
  'external-secrets.io/ExternalSecret': 'spec.target.name',
  'cert-manager.io/Certificate': 'spec.secretName',
};

const MOUNTING = exampleWorkload('Deployment', {
  pod: 'volumes:\n  - name: settings\n    configMap:\n      name: cart',
});

export const deletedWhileUsed = createRule({
  id: 'kubernetes/deleted-while-used',
  kinds: ['ConfigMap', 'Secret', 'PersistentVolumeClaim'],
  severity: 'warning',
  consequence: 'The pods that run now carry on, but no new one can start.',
  remedy: 'Keep it, or take it out of the pod template in the same change.',
  docs: {
    summary: 'A ConfigMap, a Secret or a claim is not deleted while a workload still uses it.',
    why: `The server accepts the deletion, and the harm shows only when a pod is next replaced. A reference with
\`optional: true\` does not count, nor does a Secret that a SealedSecret, an ExternalSecret or a Certificate takes over.`,
    example: { base: `${MOUNTING}---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: cart\n`, head: MOUNTING },
  },
  checkDeletion({ id, old, scope }, report) {
    const users = workloadsIn(scope, id.name).filter((workload) =>
      usesOf(workload, id.kind, id.name).some((use) => !use.optional),
    );
    if (users.length === 0 || (id.kind === 'Secret' && isTakenOver(id.name, scope))) return;
    const names = firstFew(
      users.map(({ object }) => nameOf(object)),
      'other workload',
    );
    report(old.at('metadata.name'), `names an object that this change deletes, and that is still used by ${names}`);
  },
});

function isTakenOver(name: string, scope: Neighbours): boolean {
  return Object.entries(SECRET_MAKERS).some(([groupKind, path]) =>
    scope.ofKind(groupKind).some((maker) => (maker.at(path).string || maker.at('metadata.name').string) === name),
  );
}
