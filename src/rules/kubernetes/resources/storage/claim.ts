import { parseQuantity } from '../../../../formats/quantity.js';
import { describeDifference } from '../../../../schema/compare.js';
import { changesAt } from '../../../changes.js';
import { createRule, type Change, type Report } from '../../../rule.js';
import { example } from '../example.js';
import { checkClaimSpec } from './claim-spec.js';

const kinds = ['PersistentVolumeClaim'];

function claimExample(storage: string, accessMode = 'ReadWriteOnce'): string {
  const spec = `\nspec:\n  accessModes: [${accessMode}]\n  resources:\n    requests:\n      storage: ${storage}`;
  return example('v1 PersistentVolumeClaim', 'uploads', spec);
}

/** The server copies `dataSource` and `dataSourceRef` into each other. This drops findings on the copy. */
export function reportingWrittenSource({ written, oldWritten }: Change, report: Report): Report {
  const isWritten = (key: string) => [written, oldWritten].some((side) => side?.get('spec').get(key).present);
  return (field, what, details) => {
    const key = field.path[1];
    if ((key !== 'dataSource' && key !== 'dataSourceRef') || isWritten(key)) report(field, what, details);
  };
}

export const claim = createRule({
  id: 'kubernetes/claim',
  kinds,
  remedy: 'Correct the field.',
  docs: {
    summary: 'A PersistentVolumeClaim asks for a size and valid access modes.',
    why: 'The size is more than 0. `ReadWriteOncePod` excludes the other access modes. `dataSource` and `dataSourceRef` agree where both are given.',
    example: { head: claimExample('10Gi', 'ReadWrite') },
  },
  check: (change, report) => checkClaimSpec(change.object.get('spec'), reportingWrittenSource(change, report)),
});

/** What an update may change only in some states of the live claim. */
const CONDITIONS = {
  'resources.requests.storage': 'whether the claim is bound and its StorageClass has allowVolumeExpansion',
  volumeAttributesClassName: 'whether the claim is bound and, to remove the class, whether it has taken effect',
  storageClassName: 'whether the cluster gave the live claim another class as its default',
  volumeName: 'whether the live claim is already bound to another volume',
};

export const claimUpdate = createRule({
  id: 'kubernetes/claim-update',
  kinds,
  severity: 'warning',
  consequence: 'The API server may refuse it.',
  remedy: 'Check the live claim before you merge.',
  docs: {
    summary: 'A change to a claim that only some clusters allow is pointed out.',
    why: 'A claim may grow once it is bound, if its class allows expansion, and may change its VolumeAttributesClass once it is bound. A class or a volume may be added only while the cluster has not chosen another.',
    example: { base: claimExample('10Gi'), head: claimExample('20Gi') },
  },
  check(change, report) {
    if (!change.old) return;
    for (const [path, dependsOn] of Object.entries(CONDITIONS)) {
      for (const difference of changesAt(change, `spec.${path}`)) {
        const { before, after } = difference;
        const grows = (parseQuantity(after.value) ?? 0n) > (parseQuantity(before.value) ?? 0n);
        const mayPass = after.key === 'storage' ? grows : after.key === 'volumeAttributesClassName' || !before.present;
        if (mayPass) report(after, describeDifference(difference), { dependsOn });
      }
    }
  },
});
