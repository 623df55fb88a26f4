import type { Field } from '../../../manifest/field.js';
import { sameJson } from '../../../manifest/json.js';
import { createRule, type Change, type Deletion, type Neighbours, type Report } from '../../rule.js';
import { unmetLabels } from '../common/selectors.js';
import { exampleWorkload } from './examples.js';
import { nameOf, WORKLOAD_KINDS, workloadOf, workloadsIn, type Workload } from './neighbours.js';

/** Labels that controllers put on pods, and that no template shows. */
const ADDED_BY_CONTROLLERS = [
  'apps.kubernetes.io/pod-index',
  'batch.kubernetes.io/job-name',
  'controller-revision-hash',
  'job-name',
  'pod-template-hash',
  'rollouts-pod-template-hash',
  'statefulset.kubernetes.io/pod-name',
];

const service = (app: string) =>
  `${exampleWorkload('Deployment')}---\napiVersion: v1\nkind: Service\nmetadata:\n  name: cart\nspec:\n  selector:\n    app: ${app}\n  ports:\n    - port: 80\n`;

export const serviceWithoutPods = createRule({
  id: 'kubernetes/service-without-pods',
  kinds: ['Service', ...WORKLOAD_KINDS],
  severity: 'warning',
  consequence: 'The Service is left without endpoints, unless matching pods come from elsewhere.',
  remedy: 'Keep the selector and the labels of the pods in step, or delete the Service too.',
  docs: {
    summary: 'A Service that selected a workload before the change still selects one after it.',
    why: `The server accepts any selector, and traffic simply stops. The finding is on the side that changed: the selector,
the labels of the pod template, or the deleted workload. Rollouts and DeploymentConfigs count as workloads.`,
    example: { base: service('cart'), head: service('basket') },
  },
  check(change, report) {
    if (change.id.groupKind === 'Service') checkService(change, report);
    else checkWorkload(change, report);
  },
  checkDeletion(deletion, report) {
    const { id, old } = deletion;
    if (id.groupKind === 'Service') return;
    for (const stranded of strandedBy(workloadOf(old, id.groupKind), deletion)) {
      report(
        old.at('metadata.name'),
        `names the last workload that ${nameOf(stranded)} selects, and this change deletes it`,
      );
    }
  },
});

function checkService({ written, oldWritten, scope, oldScope }: Change, report: Report): void {
  const selector = selectorOf(written);
  if (!oldWritten || selector.empty || sameJson(selector.value, selectorOf(oldWritten).value)) return;
  if (written.at('spec.type').value === 'ExternalName' || selectsAny(written, scope)) return;
  if (selectsAny(oldWritten, oldScope))
    report(selector, `becomes ${selector.shown}, which matches no workload applied with it`);
}

function checkWorkload(change: Change, report: Report): void {
  const { id, written, oldWritten } = change;
  if (!oldWritten) return;
  const [before, after] = [workloadOf(oldWritten, id.groupKind), workloadOf(written, id.groupKind)];
  if (labelsOf(before).entries.every((label) => labelsOf(after).get(label.name).value === label.value)) return;
  for (const stranded of strandedBy(before, change)) {
    for (const wanted of unmet(stranded, after)) {
      const label = labelsOf(after).get(wanted.name);
      report(
        label,
        `is ${label.shown}, but ${nameOf(stranded)} selects ${wanted.shown}, and matches no other workload`,
      );
    }
  }
}

/** The Services that selected this workload, keep their selector, and now select nothing. */
function strandedBy(old: Workload, { scope, oldScope }: Change | Deletion): Field[] {
  return scope.ofKind('Service').filter((candidate) => {
    if (!selects(candidate, old)) return false;
    const before = oldScope.find('Service', candidate.at('metadata.name').string);
    return before && sameJson(selectorOf(before).value, selectorOf(candidate).value) && !selectsAny(candidate, scope);
  });
}

function selectsAny(candidate: Field, scope: Neighbours): boolean {
  return workloadsIn(scope).some((workload) => selects(candidate, workload));
}

function selects(candidate: Field, workload: Workload): boolean {
  return !selectorOf(candidate).empty && unmet(candidate, workload).length === 0;
}

function unmet(candidate: Field, workload: Workload): Field[] {
  const labels = labelsOf(workload);
  const isAdded = (wanted: Field) => !labels.get(wanted.name).present && mayBeAdded(wanted, workload);
  return unmetLabels(selectorOf(candidate), labels).filter((wanted) => !isAdded(wanted));
}

function mayBeAdded({ name, value }: Field, { groupKind, object }: Workload): boolean {
  if (name !== 'deploymentconfig') return ADDED_BY_CONTROLLERS.includes(name);
  return groupKind === 'apps.openshift.io/DeploymentConfig' && value === object.at('metadata.name').value;
}

function selectorOf(candidate: Field): Field {
  return candidate.at('spec.selector');
}

function labelsOf({ template }: Workload): Field {
  return template.at('metadata.labels');
}
