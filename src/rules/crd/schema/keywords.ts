// What holds for any node of a schema, also inside `allOf`, `anyOf`, `oneOf` and `not`.
import { compilePattern } from '../../../formats/pattern.js';
import type { Field } from '../../../manifest/field.js';
import { isObject } from '../../../manifest/json.js';
import { oneOf, unique } from '../../expect.js';
import type { Report } from '../../rule.js';
import { isSet } from './nodes.js';

const UNSUPPORTED = ['id', '$schema', '$ref', 'additionalItems', 'patternProperties', 'definitions', 'dependencies'];

export function checkKeywords(node: Field, report: Report): void {
  for (const keyword of node.entries.filter(isSet)) {
    const { name, value } = keyword;
    if (UNSUPPORTED.includes(name)) report(keyword, 'is not supported in a CRD');
    switch (name) {
      case 'uniqueItems':
        report(keyword, 'must not be true', { remedy: 'Use "x-kubernetes-list-type: set" instead.' });
        break;
      case 'items':
        if (keyword.items.length > 0) report(keyword, 'must be one schema');
        break;
      case 'additionalProperties':
        if (!isObject(value) && typeof value !== 'boolean') report(keyword, 'must be a schema, true or false');
        else if (value !== true && !node.get('properties').empty)
          report(keyword, 'must not be set together with properties');
        break;
      case 'pattern':
        checkPattern(keyword, report);
        break;
      case 'x-kubernetes-preserve-unknown-fields':
        if (value === false) report(keyword, 'must be true or left out');
        break;
      case 'x-kubernetes-map-type':
        if (oneOf(keyword, report, ['atomic', 'granular'])) needsType(node, 'object', `where ${name} is set`, report);
        break;
      case 'x-kubernetes-list-type':
        if (
          oneOf(keyword, report, ['atomic', 'set', 'map']) &&
          needsType(node, 'array', `where ${name} is set`, report)
        )
          checkList(node, keyword.string, report);
        break;
      case 'x-kubernetes-list-map-keys':
        if (node.get('x-kubernetes-list-type').value !== 'map')
          report(node.get('x-kubernetes-list-type'), `must be map where ${name} is set`);
    }
  }
}

export function needsType(node: Field, expected: string, when: string, report: Report): boolean {
  const type = node.get('type');
  if (type.value !== expected) report(type, `is ${type.shown}, but must be ${expected} ${when}`);
  return type.value === expected;
}

function checkPattern(pattern: Field, report: Report): void {
  const compiled = compilePattern(pattern.string);
  if (typeof compiled === 'string') report(pattern, `is not a regular expression in RE2 syntax (${compiled})`);
}

function checkList(list: Field, type: string, report: Report): void {
  const items = list.get('items');
  if (type === 'atomic' || !items.present) return;
  if (items.get('nullable').isTrue) report(items.get('nullable'), `must not be true in a list of type ${type}`);
  if (type === 'map') return checkKeys(list.get('x-kubernetes-list-map-keys'), items, report);
  const [listType, mapType] = [items.get('x-kubernetes-list-type'), items.get('x-kubernetes-map-type')];
  const inner = items.get('type').value === 'object' ? mapType : listType.present ? listType : undefined;
  if (inner && inner.value !== 'atomic') report(inner, 'must be atomic for the items of a set');
}

function checkKeys(keys: Field, items: Field, report: Report): void {
  if (keys.empty) report(keys, 'is required in a list of type map');
  if (!needsType(items, 'object', 'in a list of type map', report)) return;
  unique(keys.items, report);
  for (const key of keys.items) {
    const member = items.get('properties').get(key.string);
    const isRequired = items.get('required').items.some(({ value, unknown }) => value === key.value || unknown);
    if (member.value === undefined) {
      report(key, `is ${key.shown}, which is not a property of the items`);
    } else if (['array', 'object'].includes(member.get('type').string)) {
      report(key, `is ${key.shown}, but a key must be a scalar`);
    } else if (member.get('nullable').isTrue) {
      report(member.get('nullable'), "must not be true for a list's key");
    } else if (!isRequired && !member.get('default').present) {
      report(key, `is ${key.shown}, but a key must be required or have a default`);
    }
  }
}
