import { parseInteger } from '../../../formats/go.js';
import type { NameFormat } from '../../../formats/names.js';
import { Field } from '../../../manifest/field.js';
import { isObject, type Json } from '../../../manifest/json.js';
import { hasFormat } from '../../expect.js';
import type { Report } from '../../rule.js';
import { finds, requiredFormat } from '../common/expect.js';
import { checkAnnotations, checkLabels } from '../common/labels.js';
import { relativePath } from '../common/names.js';
import { examplePod, named, unlessLiveFails, type Pod, type PodCheck } from './pod.js';
import { checkTolerations } from './tolerations.js';

export const APP_ARMOR_PREFIX = 'container.apparmor.security.beta.kubernetes.io/';
export const MIRROR = 'kubernetes.io/config.mirror';
const SECCOMP_POD = 'seccomp.security.alpha.kubernetes.io/pod';
const SECCOMP_PREFIX = 'container.seccomp.security.alpha.kubernetes.io/';
const TOLERATIONS = 'scheduler.alpha.kubernetes.io/tolerations';
const DELETION_COST = 'controller.kubernetes.io/pod-deletion-cost';

const appArmorProfile: NameFormat = {
  test: (text) => text === 'runtime/default' || text === 'unconfined' || text.startsWith('localhost/'),
  expects: 'runtime/default, unconfined or localhost/<profile>',
};
const seccompProfile: NameFormat = {
  test: (text) =>
    text === 'docker/default' || (appArmorProfile.test(text) && relativePath.test(text.replace('localhost/', ''))),
  expects: 'runtime/default, unconfined or localhost/<relative path>',
};
const deletionCost: NameFormat = {
  test: (text) => /^(?:0$|[-1-9])/.test(text) && parseInteger(text, 32) !== undefined,
  expects: 'a 32-bit integer',
};

export const podMetadata: PodCheck = {
  id: 'kubernetes/pod-metadata',
  remedy: 'Correct the label or the annotation.',
  docs: {
    summary:
      'A pod template’s labels and annotations are valid, as are the annotations that the server reads on a pod.',
    why: `A template's labels and annotations follow the rules for any object's. The server also reads the annotations for
AppArmor, seccomp, tolerations and the deletion cost.`,
    example: {
      head: examplePod({}).head.replace('spec:', `  annotations:\n    ${APP_ARMOR_PREFIX}web: runtime/default\nspec:`),
    },
  },
  check(pod, report) {
    const annotations = pod.metadata.get('annotations');
    if (!pod.bare) {
      checkLabels(pod.metadata.get('labels'), report);
      checkAnnotations(annotations, report);
    }
    if (annotations.empty) return;
    for (const annotation of annotations.entries) checkAnnotation(annotation, pod, report);
    if (pod.gated) unlessLiveFails(pod, report, checkDeletionCost);
  },
};

export const profileAnnotations: PodCheck = {
  id: 'kubernetes/profile-annotation',
  remedy: 'Remove the annotation, which the field replaces.',
  docs: {
    summary: 'A seccomp or AppArmor annotation agrees with the field that replaces it.',
    why: 'Where a pod has both the old annotation and `seccompProfile` or `appArmorProfile`, they must name one profile.',
    example: {
      head: examplePod({ spec: 'securityContext:\n  seccompProfile:\n    type: RuntimeDefault' }).head.replace(
        'spec:',
        `  annotations:\n    ${SECCOMP_POD}: unconfined\nspec:`,
      ),
    },
  },
  check({ metadata, spec, containers, bare, old }, report) {
    const annotations = metadata.get('annotations');
    if (annotations.empty || (bare && old)) return;
    checkAgree(annotations.get(SECCOMP_POD), spec.at('securityContext.seccompProfile'), report);
    for (const container of containers) {
      const name = container.get('name').string;
      const own = container.at('securityContext.appArmorProfile');
      // In a Pod, the annotation becomes the container's own profile, and so overrides the pod's.
      const appArmor = own.present || bare ? own : spec.at('securityContext.appArmorProfile');
      checkAgree(annotations.get(SECCOMP_PREFIX + name), container.at('securityContext.seccompProfile'), report);
      checkAgree(annotations.get(APP_ARMOR_PREFIX + name), appArmor, report);
    }
  },
};

function checkAnnotation(annotation: Field, { spec, containers }: Pod, report: Report): void {
  const { name } = annotation;
  if (name === SECCOMP_POD || name.startsWith(SECCOMP_PREFIX)) requiredFormat(annotation, report, seccompProfile);
  else if (name.startsWith(APP_ARMOR_PREFIX)) {
    hasFormat(annotation, report, appArmorProfile);
    if (!named(containers, name.slice(APP_ARMOR_PREFIX.length))) report(annotation, 'names no container of the pod');
  } else if (name === MIRROR && spec.get('nodeName').empty) report(annotation, 'must not be set without a nodeName');
  else if (name === TOLERATIONS && !annotation.empty && !holdsTolerations(annotation.string)) {
    report(annotation, 'must be a JSON list of valid tolerations');
  }
}

function holdsTolerations(text: string): boolean {
  let list: Json;
  try {
    list = JSON.parse(text) as Json;
  } catch {
    return false;
  }
  const isList = list === null || (Array.isArray(list) && list.every(isObject));
  return isList && !finds((probe) => checkTolerations(new Field(list), probe));
}

function checkDeletionCost({ metadata }: Pod, report: Report): void {
  const cost = metadata.get('annotations').get(DELETION_COST);
  if (cost.present) requiredFormat(cost, report, deletionCost);
}

function checkAgree(annotation: Field, profile: Field, report: Report): void {
  if (!annotation.present || !profile.present) return;
  const [type, name] = [profile.get('type'), profile.get('localhostProfile')];
  const spellings: Record<string, readonly string[]> = {
    Unconfined: ['unconfined'],
    RuntimeDefault: ['runtime/default', 'docker/default'],
    Localhost: [`localhost/${name.string}`],
  };
  if (!Object.hasOwn(spellings, type.string) || name.unknown) return;
  if (!spellings[type.string]?.includes(annotation.string)) {
    report(type, `is ${type.shown}, but the annotation for the same profile says ${annotation.shown}`);
  }
}
