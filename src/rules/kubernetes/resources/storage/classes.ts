import { qualifiedName } from '../../../../formats/names.js';
import type { Field } from '../../../../manifest/field.js';
import { inRange, oneOf, required } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { requiredFormat, uniqueBy } from '../../common/expect.js';
import { example } from '../example.js';
import { atMostBytes, membersOf, distinct } from '../expect.js';
import { inAnyCase } from '../formats.js';

export const storageClass = createRule({
  id: 'kubernetes/storage-class',
  kinds: ['storage.k8s.io/StorageClass'],
  remedy: 'Correct the field.',
  docs: {
    summary: 'A StorageClass names its provisioner, and has valid policies and topologies.',
    why: 'The reclaim policy is `Delete` or `Retain`. There are at most 512 parameters, of 256 KiB in all. No allowed topology repeats another, nor a key or a value within itself.',
    example: {
      head: example('storage.k8s.io/v1 StorageClass', 'fast', '\nprovisioner: ebs.csi.aws.com\nreclaimPolicy: Recycle'),
    },
  },
  check({ object }, report) {
    requiredFormat(object.get('provisioner'), report, inAnyCase(qualifiedName));
    checkParameters(object.get('parameters'), report);
    oneOf(object.get('reclaimPolicy'), report, ['', 'Delete', 'Retain']);
    oneOf(object.get('volumeBindingMode'), report, ['Immediate', 'WaitForFirstConsumer']);
    checkTopologies(object.get('allowedTopologies').items, report);
  },
});

function checkParameters(parameters: Field, report: Report): void {
  const { entries } = parameters;
  if (entries.length > 512) report(parameters, `has ${entries.length} keys, but may have at most 512`);
  if (parameters.get('').present) report(parameters, 'must not have an empty key');
  const bytes = entries.reduce((sum, { name, string }) => sum + Buffer.byteLength(name + string), 0);
  atMostBytes(parameters, report, 256 * 1024, bytes);
}

function checkTopologies(terms: readonly Field[], report: Report): void {
  for (const term of terms) {
    const expressions = term.get('matchLabelExpressions');
    required(expressions, report);
    uniqueBy(expressions.items, 'key', report);
    for (const expression of expressions.items) {
      const values = expression.get('values');
      requiredFormat(expression.get('key'), report, qualifiedName);
      required(values, report);
      distinct(values.items, report, 'value', (value) => [value.string]);
    }
  }
  const inAnyOrder = (expression: Field) =>
    [
      expression.get('key').string,
      ...expression
        .get('values')
        .items.map((value) => value.string)
        .sort(),
    ].join('\n');
  distinct(terms, report, 'topology', (term) => term.get('matchLabelExpressions').items.map(inAnyOrder).sort());
}

export const volumeAttributesClass = createRule({
  id: 'kubernetes/volume-attributes-class',
  kinds: ['storage.k8s.io/VolumeAttributesClass'],
  remedy: 'Name the driver, and give at least one parameter.',
  docs: {
    summary: 'A VolumeAttributesClass names its driver and has parameters.',
    why: 'There are from 1 to 512 parameters, of 256 KiB in all.',
    example: { head: example('storage.k8s.io/v1 VolumeAttributesClass', 'gold', '\ndriverName: ebs.csi.aws.com') },
  },
  check({ object }, report) {
    const parameters = object.get('parameters');
    requiredFormat(object.get('driverName'), report, inAnyCase(qualifiedName));
    required(parameters, report);
    checkParameters(parameters, report);
  },
});

export const csiDriver = createRule({
  id: 'kubernetes/csi-driver',
  kinds: ['storage.k8s.io/CSIDriver'],
  remedy: 'Correct the field.',
  docs: {
    summary: 'A CSIDriver has known policies and modes, and valid token requests.',
    why: 'Each token request has an audience of its own, and lasts at least 10 minutes.',
    example: {
      head: example('storage.k8s.io/v1 CSIDriver', 'nfs.csi.k8s.io', '\nspec:\n  volumeLifecycleModes: [Inline]'),
    },
  },
  check({ object }, report) {
    const spec = object.get('spec');
    oneOf(spec.get('fsGroupPolicy'), report, ['ReadWriteOnceWithFSType', 'File', 'None']);
    for (const mode of spec.get('volumeLifecycleModes').items) oneOf(mode, report, ['Persistent', 'Ephemeral']);
    const requests = spec.get('tokenRequests');
    distinct(membersOf(requests, 'audience'), report, 'audience', (audience) => [audience.string]);
    for (const seconds of membersOf(requests, 'expirationSeconds')) inRange(seconds, report, 600, 2 ** 32);
  },
});
