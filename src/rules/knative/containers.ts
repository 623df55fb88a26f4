import { dnsSubdomain } from '../../formats/names.js';
import { registryReference } from '../../formats/registry-reference.js';
import type { Release } from '../../formats/release.js';
import type { Field } from '../../manifest/field.js';
import { allContainersOf, containersOf, servesRequests } from '../../schema/knative/layout.js';
import { atMostOne, exactlyOne, hasFormat, inRange, oneOf, required, unique } from '../expect.js';
import { requiredFormat } from '../kubernetes/common/expect.js';
import type { Report } from '../rule.js';
import { service } from './examples.js';
import { specRule } from './knative-rule.js';

const LARGEST_ID = 2 ** 31 - 1;
const SET_BY_KNATIVE = ['K_SERVICE', 'K_CONFIGURATION', 'K_REVISION'];

export const container = specRule({
  id: 'knative/container',
  remedy: 'Correct the field.',
  docs: {
    summary: 'A Revision has a container, with an image that parses and a name of its own.',
    why: 'The webhook wants at least one container, an image reference that it can parse, and unique names other than `queue-proxy`, which is the container that Knative adds. It also checks `terminationMessagePolicy`, the user and group IDs and the name of the service account. From 1.16 an image pull secret may be listed only once.',
    example: { head: service({ image: 'example.com/Cart:1.0' }) },
  },
  check(spec, report, { release }, { id }) {
    if (id.version === 'v1alpha1') atMostOne(spec, report, ['container', 'containers']);
    if (containersOf(spec).length === 0) required(spec.get(release.atMost('0.5') ? 'container' : 'containers'), report);
    const containers = allContainersOf(spec);
    for (const one of containers) checkContainer(one, report, release);
    if (!release.atLeast('0.6')) return;
    checkIds(spec.get('securityContext'), report);
    if (release.atLeast('0.8')) hasFormat(spec.get('serviceAccountName'), report, dnsSubdomain);
    if (release.atLeast('1.2')) checkUniqueNames(spec, report);
    if (release.atLeast('1.16')) checkUniquePullSecrets(spec.get('imagePullSecrets').items, report);
  },
});

export const environment = specRule({
  id: 'knative/environment',
  releases: { system: 'knative', from: '0.6' },
  remedy: 'Rename or remove the entry.',
  docs: {
    summary: "Environment variables have names, and none of Knative's own.",
    why: 'Knative sets `K_SERVICE`, `K_CONFIGURATION` and `K_REVISION`, and `PORT` in the container that serves requests, so the webhook refuses them. From 1.16 a name may appear only once in a container. Each `envFrom` entry takes exactly one source.',
    example: { head: service({ container: "env:\n  - name: PORT\n    value: '3000'" }) },
  },
  check(spec, report, { release }) {
    const containers = containersOf(spec);
    for (const one of allContainersOf(spec)) {
      const isInit = one.parent?.key === 'initContainers';
      const names = one.get('env').items.map((variable) => variable.get('name'));
      for (const name of names) checkVariableName(name, report, !isInit && servesRequests(one, containers));
      if (!isInit && release.atLeast('1.16')) unique(names, report);
      for (const source of one.get('envFrom').items) exactlyOne(source, report, ['configMapRef', 'secretRef']);
    }
  },
});

function checkContainer(one: Field, report: Report, release: Release): void {
  const image = one.get('image');
  if (release.atLeast('0.3')) requiredFormat(image, report, registryReference);
  else if (one.entries.every((member) => member.empty)) required(image, report);
  if (!release.atLeast('0.6')) return;
  const name = one.get('name');
  if (name.value === 'queue-proxy') report(name, `is ${name.shown}, the name of the container that Knative adds`);
  oneOf(one.get('terminationMessagePolicy'), report, ['File', 'FallbackToLogsOnError']);
  checkIds(one.get('securityContext'), report);
}

function checkIds(context: Field, report: Report): void {
  if (!context.present) return;
  const ids = ['runAsUser', 'runAsGroup', 'fsGroup'].map((key) => context.get(key));
  for (const id of [...ids, ...context.get('supplementalGroups').items]) inRange(id, report, 0, LARGEST_ID);
}

/** The webhook compares an init container with the others only, and not with its fellows. */
function checkUniqueNames(spec: Field, report: Report): void {
  const namesOf = (containers: readonly Field[]) => containers.map((one) => one.get('name'));
  const names = namesOf(containersOf(spec));
  if (!unique(names, report)) return;
  for (const name of namesOf(spec.get('initContainers').items)) unique([...names, name], report);
}

function checkUniquePullSecrets(secrets: readonly Field[], report: Report): void {
  const names = secrets.map((secret) => secret.get('name'));
  unique(names, report);
  // A missing name counts as "", so two of them collide.
  for (const name of names.filter(({ empty }) => empty).slice(1)) required(name, report);
}

function checkVariableName(name: Field, report: Report, serving: boolean): void {
  if (!required(name, report)) return;
  if (SET_BY_KNATIVE.includes(name.string)) report(name, `is ${name.shown}, which Knative sets itself`);
  if (serving && name.string === 'PORT') {
    report(name, `is ${name.shown}, which Knative sets itself`, {
      remedy: "Remove the variable, and give the number as the container's ports[0].containerPort.",
    });
  }
}
