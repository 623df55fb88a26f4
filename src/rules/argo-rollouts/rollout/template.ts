import type { Field } from '../../../manifest/field.js';
import { isObject } from '../../../manifest/json.js';
import { containersOf } from '../../../manifest/pod-template.js';
import { builtWith } from '../../../schema/argo-rollouts/kinds.js';
import { required } from '../../expect.js';
import { requiredOneOf } from '../../kubernetes/common/expect.js';
import { checkPodTemplate } from '../../kubernetes/pod/host.js';
import { follow } from '../../references.js';
import type { Report } from '../../rule.js';
import { canary, rollout } from '../examples.js';
import { rolloutRule, through } from '../rule.js';
import { templateOf, withPodDefaults, WORKLOADS, workloadTemplates, workloadTypeOf } from '../workload.js';

// The controller copies the template, by JSON key, into Kubernetes' internal types. What is named otherwise there is
// lost to validation: these fields go unchecked, and these volumes lack a required field however they are written.
const LOST_FROM_POD = ['hostNetwork', 'hostPID', 'hostIPC', 'hostUsers', 'shareProcessNamespace'];
const LOST_FROM_ISCSI = ['chapAuthDiscovery', 'chapAuthSession'];
const UNREADABLE_VOLUMES = ['rbd', 'glusterfs', 'azureDisk'];

function drop({ value }: Field, keys: readonly string[]): void {
  if (isObject(value)) for (const key of keys) if (key in value) delete value[key];
}

function loseAsTheControllerDoes(pod: Field, report: Report): void {
  drop(pod, LOST_FROM_POD);
  for (const container of containersOf(pod)) {
    drop(container.get('securityContext'), ['privileged']);
  }
  for (const volume of pod.get('volumes').items) {
    drop(volume.get('iscsi'), LOST_FROM_ISCSI);
    drop(volume.at('ephemeral.volumeClaimTemplate'), ['metadata']);
    for (const source of UNREADABLE_VOLUMES.filter((name) => volume.get(name).present)) {
      report(volume.get(source), 'is a type of volume that never passes the validation of Argo Rollouts', {
        remedy: 'Mount it through a PersistentVolumeClaim.',
      });
    }
  }
}

export const rolloutTemplate = rolloutRule({
  id: 'argo-rollouts/template',
  from: '0.9',
  reads: workloadTemplates(),
  remedy: 'Correct the pod template.',
  docs: {
    summary: "A Rollout's pod template is valid for a ReplicaSet",
    why: 'The controller validates it with the Kubernetes library that it was built with, and with none of the relaxations that a cluster grants: a variable named `2FA_MODE` or a `sleep` of 0 seconds is refused. It takes no container for privileged, so `mountPropagation: Bidirectional` is always refused.',
    example: { head: canary('steps: []').replace('name: cart, image', 'name: Cart, image') },
  },
  check(change, reportOwn) {
    const written = templateOf(change.object, change.scope);
    if (!written) return;
    const reference = change.object.at('spec.workloadRef');
    const report = reference.present ? through(reference.get('name'), reportOwn) : reportOwn;
    if (!reference.present && !required(written, report)) return;
    const template = withPodDefaults(written, change);
    loseAsTheControllerDoes(template.get('spec'), report);
    checkPodTemplate(
      {
        templates: () => [template],
        kubernetes: String(builtWith(change.releases['argo-rollouts'])),
        relaxations: 'none',
        restartPolicies: ['Always'],
      },
      change,
      report,
    );
  },
});

export const workloadReference = rolloutRule({
  id: 'argo-rollouts/workload-ref',
  from: '1.0',
  reads: WORKLOADS.map(({ groupKind }) => ({ kind: groupKind, fields: [] })),
  remedy: 'Name a Deployment, a ReplicaSet or a PodTemplate, and leave out spec.template.',
  docs: {
    summary: '`workloadRef` names a Deployment, a ReplicaSet or a PodTemplate that exists',
    why: 'The workload supplies the pod template. A template of its own beside it is refused if it has labels or annotations, and is otherwise ignored.',
    example: {
      head: rollout('workloadRef: {apiVersion: apps/v1, kind: StatefulSet, name: cart}\nstrategy:\n  canary: {}'),
    },
  },
  check(change, report) {
    const [reference, template] = [change.object.at('spec.workloadRef'), change.object.at('spec.template')];
    if (!reference.present) return;
    if (!template.at('metadata.labels').empty || !template.at('metadata.annotations').empty) {
      report(template, 'must not be set together with workloadRef');
    }
    const kinds = WORKLOADS.map(({ kind }) => kind);
    const type = requiredOneOf(reference.get('kind'), report, kinds) && workloadTypeOf(reference);
    if (!type || !requiredOneOf(reference.get('apiVersion'), report, [type.apiVersion])) return;
    if (required(reference.get('name'), report)) follow(reference.get('name'), type, change, report);
  },
});
