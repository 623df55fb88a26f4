import { Release } from '../../../formats/release.js';
import type { Field } from '../../../manifest/field.js';
import type { Change, Report } from '../../rule.js';
import { POD_CHECKS } from './checks.js';
import { readPod, type PodOptions } from './pod.js';
import { checkRestartPolicy, RESTART_POLICIES } from './settings.js';

/** A kind of another system that embeds a pod template, and runs the validation of Kubernetes on it. */
export type PodHost = ({ path: string } | { templates(change: Change): readonly Field[] }) & {
  /** The release of the Kubernetes library that it is built with. The cluster's, unless given. */
  kubernetes?: string;
  /** `none` where it calls the library with every option off, so that no feature gate loosens it. */
  relaxations?: 'none';
  /** Dotted paths under the template, with `*` for any key, at and under which nothing is reported. */
  skip?: readonly string[];
  imageOptional?: PodOptions['imageOptional'];
  /** With `Always` alone, `activeDeadlineSeconds` is refused too. */
  restartPolicies?: readonly string[];
};

/** Runs all of the pod's checks for a rule of the host's own, which supplies the id and the consequence. */
export function checkPodTemplate(host: PodHost, change: Change, report: Report): void {
  const options: PodOptions = {
    release: host.kubernetes === undefined ? change.releases.kubernetes : Release.of(host.kubernetes),
    gated: host.relaxations !== 'none',
    imageOptional: host.imageOptional,
  };
  for (const template of 'path' in host ? [change.object.at(host.path)] : host.templates(change)) {
    const pod = readPod(template, options);
    const unlessSkipped: Report = (field, what, details) => {
      if (!host.skip?.some((pattern) => isUnder(field, template, pattern))) report(field, what, details);
    };
    for (const part of POD_CHECKS) {
      part.check(pod, (field, what, details) => unlessSkipped(field, what, { remedy: part.remedy, ...details }));
    }
    checkRestartPolicy(pod.spec, host.restartPolicies ?? RESTART_POLICIES, unlessSkipped);
  }
}

function isUnder(field: Field, template: Field, pattern: string): boolean {
  const path = field.path.slice(template.path.length);
  return pattern.split('.').every((key, index) => index < path.length && (key === '*' || key === path[index]));
}
