import { dnsLabel, dnsSubdomain, nameFormat, type NameFormat } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { exactlyOne, hasFormat } from '../../expect.js';
import type { Report } from '../../rule.js';
import { finds, requiredFormat } from '../common/expect.js';
import { configMapKey, pathWithoutBacksteps } from '../common/names.js';
import { checkFieldRef, checkResourceFieldRef } from './downward-api.js';
import { examplePod, loosenedSince, type Pod, type PodCheck } from './pod.js';

export const strictName = nameFormat(
  /^(?!\.$|\.\.)[-._a-zA-Z][-._a-zA-Z0-9]*$/,
  Infinity,
  'letters, digits, "_", "-" and ".", not starting with a digit or ".."',
);
const looseName = nameFormat(/^[ -<>-~]+$/, Infinity, 'printable ASCII without "="');

// The server checks this name as it does a generateName, so a last "-" passes.
const sourceName: NameFormat = {
  test: (text) => dnsSubdomain.test(text.replace(/.-$/, 'a')),
  expects: dnsSubdomain.expects,
};

const VALUE_SOURCES = ['fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef'];

export const environment: PodCheck = {
  id: 'kubernetes/container-env',
  remedy: 'Correct the variable.',
  docs: {
    summary: 'An environment variable has a valid name, and either a value or exactly one valid source.',
    why: `From Kubernetes 1.32 a name is any printable ASCII without \`=\`. Before that it is letters, digits, \`_\`, \`-\`
and \`.\`, and does not start with a digit. A \`fieldRef\` may name only the fields that the downward API offers.`,
    example: examplePod({
      container: 'env:\n  - name: NODE\n    valueFrom:\n      fieldRef:\n        fieldPath: spec.node',
    }),
  },
  check(pod, report) {
    const { old } = pod;
    const loose = loosenedSince(pod, '1.32') || (old && finds((probe) => checkNames(old, strictName, probe)));
    checkNames(pod, loose ? looseName : strictName, report);
    for (const container of pod.containers) {
      for (const variable of container.get('env').items) checkValue(variable, report);
      for (const source of container.get('envFrom').items) {
        if (!exactlyOne(source, report, ['configMapRef', 'secretRef'])) continue;
        const reference = source.get(source.get('secretRef').present ? 'secretRef' : 'configMapRef');
        requiredFormat(reference.get('name'), report, sourceName);
      }
    }
  },
};

function checkNames({ containers }: Pod, format: NameFormat, report: Report): void {
  for (const container of containers) {
    for (const variable of container.get('env').items) requiredFormat(variable.get('name'), report, format);
    for (const source of container.get('envFrom').items) hasFormat(source.get('prefix'), report, format);
  }
}

function checkValue(variable: Field, report: Report): void {
  const from = variable.get('valueFrom');
  if (!from.present) return;
  const value = variable.get('value');
  if (!value.empty && !value.unknown) report(from, 'must not be set together with value');
  // It is offered only where a feature gate has left it in place.
  const sources = from.get('fileKeyRef').present ? [...VALUE_SOURCES, 'fileKeyRef'] : VALUE_SOURCES;
  if (!exactlyOne(from, report, sources)) return;
  for (const source of from.entries) {
    if (!source.present) continue;
    if (source.key === 'fieldRef') checkFieldRef(source, report, 'variable');
    else if (source.key === 'resourceFieldRef') checkResourceFieldRef(source, report, 'variable');
    else if (source.key === 'fileKeyRef') {
      requiredFormat(source.get('key'), report, looseName);
      requiredFormat(source.get('volumeName'), report, dnsLabel);
      requiredFormat(source.get('path'), report, pathWithoutBacksteps);
    } else if (VALUE_SOURCES.includes(source.name)) {
      requiredFormat(source.get('name'), report, dnsSubdomain);
      requiredFormat(source.get('key'), report, configMapKey);
    }
  }
}
