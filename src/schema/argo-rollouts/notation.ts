// A short way to write the schemas of the Argo Rollouts CRDs, for all their releases at once.
import type { TypeShape } from '../type-shape.js';

export interface ArgoShape extends TypeShape {
  enum?: string[];
  /** The CRD requires the field. */
  mandatory?: boolean;
  /** What it was before a release. */
  before?: [release: string, shape: ArgoShape];
  properties?: Record<string, ArgoShape>;
  additionalProperties?: ArgoShape;
  items?: ArgoShape;
}

export const string: ArgoShape = { type: 'string' };
export const boolean: ArgoShape = { type: 'boolean' };
export const int32: ArgoShape = { type: 'integer', format: 'int32' };
export const int64: ArgoShape = { type: 'integer', format: 'int64' };
export const time: ArgoShape = { type: 'string', format: 'date-time' };
export const intOrString: ArgoShape = { 'x-kubernetes-int-or-string': true };
export const anyObject: ArgoShape = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

export const object = (properties: Record<string, ArgoShape>): ArgoShape => ({ type: 'object', properties });
export const list = (items: ArgoShape): ArgoShape => ({ type: 'array', items });
export const map = (additionalProperties: ArgoShape): ArgoShape => ({ type: 'object', additionalProperties });
export const required = (shape: ArgoShape): ArgoShape => ({ ...shape, mandatory: true });
export const since = (release: string, shape: ArgoShape): ArgoShape => ({ ...shape, since: release });
export const until = (release: string, shape: ArgoShape): ArgoShape => ({ ...shape, until: release });
export const optionalFrom = (release: string, shape: ArgoShape): ArgoShape => ({
  ...shape,
  before: [release, required(shape)],
});
/** A type of Kubernetes, such as `core.v1.PodSpec`. */
export const builtIn = (type: string): ArgoShape => ({ $ref: type });

export const strings = list(string);
export const named = object({ name: required(string) });
export const labelsAndAnnotations = object({ labels: map(string), annotations: map(string) });
export const selector = builtIn('meta.v1.LabelSelector');
export const podTemplate = builtIn('core.v1.PodTemplateSpec');

/** The controller writes the status, and the API server takes none from a manifest. */
export function kind(spec: ArgoShape, { status }: { status: boolean }): ArgoShape {
  const head = { apiVersion: string, kind: string, metadata: { type: 'object' }, spec: required(spec) };
  return object(status ? { ...head, status: anyObject } : head);
}
