import { dnsLabel, dnsSubdomain, type NameFormat } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { BUILD_STRATEGIES } from '../../../schema/openshift/defaults.js';
import { BUILD_CONFIG } from '../../../schema/openshift/kinds.js';
import { atMostOne, exactlyOne, hasFormat, oneOf, required } from '../../expect.js';
import { requiredFormat, requiredOneOf, unset } from '../../kubernetes/common/expect.js';
import { csiDriverName } from '../../kubernetes/common/names.js';
import { strictName } from '../../kubernetes/pod/env.js';
import { atMostBytes } from '../../kubernetes/resources/expect.js';
import { createRule, type Report } from '../../rule.js';
import { buildConfig } from '../examples.js';
import { ANY_IMAGE, checkImageReference } from '../image-references.js';
import { checkSecretReference } from './secret-reference.js';
import { fileInSource, mountPath } from './paths.js';

const STRATEGIES = Object.keys(BUILD_STRATEGIES);

const VOLUME_SOURCES: readonly { member: string; type: string; name: string; format: NameFormat }[] = [
  { member: 'secret', type: 'Secret', name: 'secretName', format: dnsSubdomain },
  { member: 'configMap', type: 'ConfigMap', name: 'name', format: dnsSubdomain },
  { member: 'csi', type: 'CSI', name: 'driver', format: csiDriverName },
];

/** The member of `spec.strategy` that is set. */
export function chosenStrategy(object: Field): Field | undefined {
  return STRATEGIES.map((member) => object.at(['spec', 'strategy', member])).find((member) => member.present);
}

function checkVolume(volume: Field, report: Report): void {
  const source = volume.get('source');
  requiredFormat(volume.get('name'), report, dnsLabel);
  const members = VOLUME_SOURCES.map(({ member }) => member);
  const given = VOLUME_SOURCES.find(({ member }) => source.get(member).present);
  if (exactlyOne(source, report, members) && given) {
    requiredOneOf(source.get('type'), report, [given.type]);
    requiredFormat(source.at([given.member, given.name]), report, given.format);
  }
  required(volume.get('mounts'), report);
  for (const mount of volume.get('mounts').items) requiredFormat(mount.get('destinationPath'), report, mountPath);
}

function checkStrategy(strategy: Field, report: Report): void {
  if (strategy.get('from').present) checkImageReference(strategy.get('from'), report, ANY_IMAGE);
  checkSecretReference(strategy.get('pullSecret'), report);
  oneOf(strategy.get('imageOptimizationPolicy'), report, ['None', 'SkipLayers', 'SkipLayersAndWarn']);
  hasFormat(strategy.get('dockerfilePath'), report, fileInSource);
  hasFormat(strategy.get('jenkinsfilePath'), report, fileInSource);
  atMostOne(strategy, report, ['jenkinsfile', 'jenkinsfilePath']);
  atMostBytes(strategy.get('jenkinsfile'), report, 100_000);
  for (const volume of strategy.get('volumes').items) checkVolume(volume, report);
  for (const variable of strategy.get('env').items) {
    requiredFormat(variable.get('name'), report, strictName);
    unset(variable.at('valueFrom.resourceFieldRef'), report, 'in a build');
  }
}

export const buildStrategy = createRule({
  id: 'openshift/build-strategy',
  kinds: [BUILD_CONFIG],
  remedy: 'Correct the strategy.',
  docs: {
    summary: 'A BuildConfig has exactly one strategy, with a valid builder image, variables and volumes',
    why: 'The server goes by the content and ignores `type`, except that `type: Docker` adds an empty `dockerStrategy`. Client-side apply keeps that, so a later change to another strategy fails.',
    example: {
      head: buildConfig(`strategy:
  sourceStrategy:
    from: {kind: ImageStreamTag, name: nodejs}`),
    },
  },
  check({ object, written }, report) {
    const strategy = object.at('spec.strategy');
    const docker = strategy.get('dockerStrategy');
    const implied = docker.present && !written.at(docker.path).present;
    const remedy = implied
      ? 'The type Docker, now or earlier, added a dockerStrategy. Set type to the new strategy, and dockerStrategy to null.'
      : undefined;
    if (written.at('spec.strategy.type').unknown && !chosenStrategy(object)) return;
    const chosen =
      exactlyOne(strategy, (field, what) => report(field, what, { remedy }), STRATEGIES) && chosenStrategy(object);
    if (chosen) checkStrategy(chosen, report);
  },
});

export const customBuildRights = createRule({
  id: 'openshift/custom-build-rights',
  kinds: [BUILD_CONFIG],
  severity: 'warning',
  consequence: 'Of the four strategies it is the one that is not open to everyone by default.',
  remedy: 'Bind the ClusterRole system:build-strategy-custom to the applier.',
  docs: {
    summary: 'A custom build strategy takes a special right',
    why: 'Admission asks for `create` on `builds/custom`, as a custom builder runs privileged.',
    example: {
      head: buildConfig(`strategy:
  customStrategy:
    from: {kind: DockerImage, name: registry.example.com/builder:1}`),
    },
  },
  check({ object, old }, report) {
    const custom = object.at('spec.strategy.customStrategy');
    if (custom.present && !old?.at(custom.path).present) {
      report(custom, 'is set', { dependsOn: "the applier's right to create builds/custom" });
    }
  },
});
