// Manifests for the documentation of these rules.
const indent = (text: string, columns: number) => text.replace(/^/gm, ' '.repeat(columns));

/** A CRD whose `spec` has these properties. `version` holds further lines of its one version. */
export function exampleDefinition(properties = 'size: { type: integer }', version = ''): string {
  return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: databases.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { plural: databases, kind: Database }
  versions:
    - name: v1
      served: true
      storage: true
${version && `${indent(version, 6)}\n`}      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
${indent(properties, 16)}
`;
}

export function exampleResource(spec: string, version = 'v1'): string {
  return `apiVersion: example.com/${version}\nkind: Database\nmetadata:\n  name: orders\nspec:\n${indent(spec, 2)}\n`;
}

/** A property with one CEL rule. */
export function exampleRule(name: string, type: string, rule: string): string {
  return `${name}:\n  type: ${type}\n  x-kubernetes-validations:\n    - rule: ${rule}`;
}

export function withDefinition(properties?: string, version?: string): Record<string, string> {
  return { 'crds/database.yaml': exampleDefinition(properties, version) };
}
