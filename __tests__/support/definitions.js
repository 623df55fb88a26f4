// Builds a CRD for the kind Widget, and objects of that kind.

export const objectOf = (properties, rest) => ({ type: 'object', properties, ...rest });
export const listOf = (items, rest) => ({ type: 'array', items, ...rest });
export const mapOf = (additionalProperties, rest) => ({ type: 'object', additionalProperties, ...rest });
export const keyed = (...keys) => ({ 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': keys });
export const ruled = (schema, ...rules) => ({
  ...schema,
  'x-kubernetes-validations': rules.map((rule) => (typeof rule === 'string' ? { rule } : rule)),
});

export const STRING = { type: 'string' };
export const INTEGER = { type: 'integer' };
export const OPEN = { 'x-kubernetes-preserve-unknown-fields': true };
export const SET = { 'x-kubernetes-list-type': 'set' };

export function versionOf(spec, rest) {
  return { name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: objectOf({ spec }) }, ...rest };
}

/** `spec` is the schema of a Widget's spec. */
export function definitionOf(spec = objectOf({ size: INTEGER }), version = {}, rest = {}) {
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `widgets.${rest.group ?? 'example.com'}` },
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { plural: 'widgets', kind: 'Widget' },
      versions: [versionOf(spec, version)],
      ...rest,
    },
  };
}

export function widget(spec, rest) {
  return { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'one', namespace: 'shop' }, spec, ...rest };
}

/** A result in short: `SEVERITY RULE PATH` for each finding, and `not checked` for each thing that was not. */
export function outline({ findings, skipped }) {
  const lines = findings.map(({ severity, rule, path }) => `${severity} ${rule} ${path ?? ''}`.trim());
  return [...lines, ...skipped.map(() => 'not checked')];
}
