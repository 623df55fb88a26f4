// Dynamic resource allocation. The alpha versions of these kinds had other fields, and get only their schemas checked.
import {
  cIdentifier,
  dnsLabel,
  dnsSubdomain,
  labelValue,
  qualifiedName,
  type NameFormat,
} from '../../../../formats/names.js';
import type { Field } from '../../../../manifest/field.js';
import { holdsUnknown } from '../../../../manifest/unknown.js';
import { isObject } from '../../../../manifest/json.js';
import { forbidden, hasFormat, inRange, oneOf, unique } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { requiredFormat, unset } from '../../common/expect.js';
import { checkClaimTemplateMetadata } from '../../common/labels.js';
import { csiDriverName } from '../../common/names.js';
import { example } from '../example.js';
import { atMostBytes, cappedItems, membersOf } from '../expect.js';
import { checkCondition, loadCel } from '../expression.js';

const MOST_ITEMS = 32;
const MOST_BYTES = 10 * 1024;

const attributeName: NameFormat = {
  test(text) {
    const [domain = '', name = '', extra] = text.split('/');
    // The server does not look at a name with two slashes.
    return extra !== undefined || (csiDriverName.test(domain) && name.length <= 32 && cIdentifier.test(name));
  },
  expects: 'a domain and an identifier of up to 32 characters, such as gpu.example.com/model',
};

export const deviceClass = createRule({
  id: 'kubernetes/device-class',
  kinds: ['resource.k8s.io/DeviceClass'],
  remedy: 'Correct the selector or the configuration.',
  docs: {
    summary: "A DeviceClass's selectors have expressions, and its configurations name a driver.",
    why: 'There are at most 32 of each, of up to 10 KiB. The parameters of a configuration are an object.',
    example: { head: example('resource.k8s.io/v1 DeviceClass', 'gpu', '\nspec:\n  selectors:\n    - cel: {}') },
  },
  prepare: loadCel,
  check({ id, object }, report) {
    if (id.version.includes('alpha')) return;
    checkSelectors(object.at('spec.selectors'), report);
    for (const config of cappedItems(object.at('spec.config'), report, MOST_ITEMS)) checkConfig(config, report);
  },
});

export const deviceClaim = createRule({
  id: 'kubernetes/device-claim',
  kinds: ['resource.k8s.io/ResourceClaim', 'resource.k8s.io/ResourceClaimTemplate'],
  remedy: 'Correct the request, the constraint or the configuration.',
  docs: {
    summary: 'Each request for devices has a name of its own and a class, and constraints name existing requests.',
    why: 'A request asks either for exactly one kind of device or for the first available of up to 8. A count goes only with the allocation mode `ExactCount`.',
    example: {
      head: example(
        'resource.k8s.io/v1 ResourceClaimTemplate',
        'gpu',
        '\nspec:\n  spec:\n    devices:\n      requests:\n        - name: gpu',
      ),
    },
  },
  prepare: loadCel,
  check({ id, object }, report) {
    if (id.version.includes('alpha')) return;
    checkClaimTemplateMetadata(object.at('spec.metadata'), report);
    const devices = object.at(id.kind === 'ResourceClaim' ? 'spec.devices' : 'spec.spec.devices');
    const requests = devices.get('requests');
    for (const request of namedItems(requests, MOST_ITEMS, report)) checkRequest(request, id.version, report);
    for (const constraint of cappedItems(devices.get('constraints'), report, MOST_ITEMS)) {
      checkRequestNames(constraint.get('requests'), requests, report);
      if (constraint.get('distinctAttribute').present) continue;
      requiredFormat(constraint.get('matchAttribute'), report, attributeName);
    }
    for (const config of cappedItems(devices.get('config'), report, MOST_ITEMS)) {
      checkRequestNames(config.get('requests'), requests, report);
      checkConfig(config, report);
    }
  },
});

function namedItems(list: Field, most: number, report: Report): readonly Field[] {
  const names = membersOf(list, 'name');
  for (const name of names) requiredFormat(name, report, dnsLabel);
  unique(names, report);
  return cappedItems(list, report, most);
}

function checkRequest(request: Field, version: string, report: Report): void {
  const alternatives = request.get('firstAvailable');
  // In v1beta1 the fields of `exactly` are on the request itself.
  const exactly = version === 'v1beta1' ? request : request.get('exactly');
  if (!alternatives.empty) {
    unset(exactly === request ? request.get('deviceClassName') : exactly, report, 'together with firstAvailable');
    for (const alternative of namedItems(alternatives, 8, report)) checkDevices(alternative, report);
  } else if (exactly.present) checkDevices(exactly, report);
  else report(request, 'needs exactly or firstAvailable');
}

function checkDevices(request: Field, report: Report): void {
  const mode = request.get('allocationMode');
  requiredFormat(request.get('deviceClassName'), report, dnsSubdomain);
  checkSelectors(request.get('selectors'), report);
  oneOf(mode, report, ['ExactCount', 'All']);
  if (mode.value === 'All') unset(request.get('count'), report, 'when the allocationMode is All');
  else inRange(request.get('count'), report, 1);
  for (const toleration of request.get('tolerations').items) checkToleration(toleration, report);
  if (request.get('adminAccess').isTrue) {
    report(request.get('adminAccess'), 'is true', {
      dependsOn: 'whether the namespace has the label resource.kubernetes.io/admin-access',
      remedy: 'Check that the label is "true".',
    });
  }
}

function checkToleration(toleration: Field, report: Report): void {
  const [operator, value] = [toleration.get('operator'), toleration.get('value')];
  hasFormat(toleration.get('key'), report, qualifiedName);
  oneOf(operator, report, ['Equal', 'Exists']);
  if (operator.value === 'Exists') forbidden(value, report, 'when the operator is Exists');
  else hasFormat(value, report, labelValue);
  oneOf(toleration.get('effect'), report, ['', 'NoSchedule', 'NoExecute']);
}

function checkRequestNames(references: Field, requests: Field, report: Report): void {
  const names = requests.items.flatMap((request) => {
    const name = request.get('name').string;
    return [name, ...membersOf(request.get('firstAvailable'), 'name').map((inner) => `${name}/${inner.string}`)];
  });
  unique(references.items, report);
  for (const reference of cappedItems(references, report, MOST_ITEMS)) {
    if (!names.includes(reference.string) && !holdsUnknown(requests.value)) {
      report(reference, `is ${reference.shown}, but must name one of the requests`);
    }
  }
}

function checkSelectors(selectors: Field, report: Report): void {
  for (const selector of cappedItems(selectors, report, MOST_ITEMS)) {
    const expression = selector.at('cel.expression');
    checkCondition(expression, ['device'], report);
    atMostBytes(expression, report, MOST_BYTES);
  }
}

function checkConfig(config: Field, report: Report): void {
  const parameters = config.at('opaque.parameters');
  requiredFormat(config.at('opaque.driver'), report, csiDriverName);
  if (!isObject(parameters.value)) report(parameters, 'must be an object');
  else atMostBytes(parameters, report, MOST_BYTES, Buffer.byteLength(JSON.stringify(parameters.value)));
}
