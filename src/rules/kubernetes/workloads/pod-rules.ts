import type { Field } from '../../../manifest/field.js';
import { POD_TEMPLATE_PATHS } from '../../../manifest/pod-template.js';
import { createRule, type Change, type Report, type Rule } from '../../rule.js';
import { finds } from '../common/expect.js';
import { podMetadata } from '../pod/annotations.js';
import { POD_CHECKS } from '../pod/checks.js';
import { readPod, type Pod, type PodCheck } from '../pod/pod.js';
import { checkRestartPolicy, RESTART_POLICIES } from '../pod/settings.js';
import { exampleWorkload } from './examples.js';

export const POD_KINDS = [...POD_TEMPLATE_PATHS.keys()];

/** For what the server lets into a StatefulSet, and then refuses in the pods and claims that are made from it. */
export const REFUSED_LATER = {
  severity: 'warning',
  consequence:
    'The StatefulSet is stored, but the API server refuses what its controller makes from it, so no new pod starts.',
} as const;

// Some twenty rules look at the same pod.
const pods = new WeakMap<Field, Pod>();

function podOf({ id, object, old, releases }: Change): Pod {
  const read = (root: Field, live?: Pod) =>
    readPod(root.at(POD_TEMPLATE_PATHS.get(id.groupKind) ?? []), {
      release: releases.kubernetes,
      gated: true,
      bare: id.kind === 'Pod',
      old: live,
      claimTemplates: id.kind === 'StatefulSet' ? root.at('spec.volumeClaimTemplates').items : undefined,
    });
  let pod = pods.get(object);
  if (!pod) pods.set(object, (pod = read(object, old && read(old))));
  return pod;
}

export const podRules: readonly Rule[] = POD_CHECKS.map((part) =>
  createRule({
    ...part,
    kinds: POD_KINDS,
    check(change, report) {
      const pod = podOf(change);
      part.check(pod, pod.claimTemplates ? forStatefulSet(part, pod, report) : report);
    },
  }),
);

/** A StatefulSet's pod spec is validated only from 1.34, and even then not where the live one is invalid. */
function forStatefulSet(part: PodCheck, { release, old }: Pod, report: Report): Report {
  const validated = () =>
    part === podMetadata ||
    (release.atLeast('1.34') && !(old && POD_CHECKS.some((other) => finds((probe) => other.check(old, probe)))));
  return (field, what, details) => report(field, what, validated() ? details : { ...details, ...REFUSED_LATER });
}

export const restartPolicy = createRule({
  id: 'kubernetes/restart-policy',
  kinds: POD_KINDS,
  remedy: 'Set a restartPolicy that this kind allows.',
  docs: {
    summary: 'A pod’s `restartPolicy` suits the kind that runs it.',
    why: `A Job or a CronJob needs \`OnFailure\` or \`Never\`, and the default is \`Always\`; with a \`podFailurePolicy\` it
needs \`Never\`. The controllers that keep pods running need \`Always\`, and refuse \`activeDeadlineSeconds\`.`,
    example: { head: exampleWorkload('Deployment', { pod: 'restartPolicy: OnFailure' }) },
  },
  check(change, report) {
    const { kind, group } = change.id;
    const { spec } = podOf(change);
    if (group !== 'batch')
      return checkRestartPolicy(spec, kind.startsWith('Pod') ? RESTART_POLICIES : ['Always'], report);
    const allowed = spec.parent?.parent?.get('podFailurePolicy').present ? ['Never'] : ['OnFailure', 'Never'];
    const policy = spec.get('restartPolicy');
    if (policy.value === 'Always' && !change.written.at(policy.path).present) {
      report(policy, `defaults to Always, but must be ${allowed.join(' or ')} in a ${kind}`);
    } else checkRestartPolicy(spec, allowed, report);
  },
});
