// Writes src/schema/openshift/data/types.json from openshift-types.ts. Run it with `npx tsx`.
import { writeFileSync } from 'node:fs';
import { types } from './openshift-types.js';

const PACKAGE = 'openshift.v1';

const SCALARS: Record<string, object> = {
  string: { type: 'string' },
  bool: { type: 'boolean' },
  int32: { type: 'integer', format: 'int32' },
  int64: { type: 'integer', format: 'int64' },
  time: { type: 'string', format: 'date-time' },
  intOrString: { 'x-kubernetes-int-or-string': true },
  labels: { type: 'object', additionalProperties: { type: 'string' } },
};

const OPTIONS: Record<string, (value: string) => object> = {
  since: (since) => ({ since }),
  keys: (keys) => ({ 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': keys.split(',') }),
  merge: (key) => ({
    ...OPTIONS.keys?.(key),
    'x-kubernetes-patch-strategy': 'merge',
    'x-kubernetes-patch-merge-key': key,
  }),
};

function shapeOf(type: string): object {
  if (type.startsWith('*')) return shapeOf(type.slice(1));
  if (type.startsWith('[]')) return { type: 'array', items: shapeOf(type.slice(2)) };
  return SCALARS[type] ?? { $ref: type.includes('.') ? type : `${PACKAGE}.${type}` };
}

function fieldOf(notation: string): object {
  const [type = '', ...options] = notation.split(' ');
  const shape = { ...shapeOf(type), ...(/^(\*|\[\]|labels$)/.test(type) ? {} : { byValue: true }) };
  for (const [name = '', value = ''] of options.map((option) => option.split('='))) {
    Object.assign(shape, OPTIONS[name]?.(value));
  }
  return shape;
}

const lines = Object.entries(types).map(([name, fields]) => {
  const properties = Object.fromEntries(Object.entries(fields).map(([field, type]) => [field, fieldOf(type)]));
  return `"${PACKAGE}.${name}":${JSON.stringify({ type: 'object', properties })}`;
});
writeFileSync(new URL('../../src/schema/openshift/data/types.json', import.meta.url), `{\n${lines.join(',\n')}\n}\n`);
