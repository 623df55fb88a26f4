// Writes src/schema/knative/data/types.json: the Go types that Knative's webhook decodes, around those of Kubernetes.
// Run it with `npx tsx`. Which of a pod's fields the webhook then admits is in src/rules/knative/admitted-fields.ts.
import { readFileSync, writeFileSync } from 'node:fs';
import type { TypeShape } from '../../src/schema/type-shape.js';

type Fields = Record<string, TypeShape>;

const dataOf = (system: string) => new URL(`../../src/schema/${system}/data/types.json`, import.meta.url);
const kubernetes = JSON.parse(readFileSync(dataOf('kubernetes'), 'utf8')) as Fields;

const text: TypeShape = { type: 'string', byValue: true };
const optionalInteger: TypeShape = { type: 'integer', format: 'int64' };
const integer: TypeShape = { ...optionalInteger, byValue: true };
const struct = (properties: Fields): TypeShape => ({ type: 'object', properties });
const own = (name: string): TypeShape => ({ $ref: `serving.v1.${name}` });
const early = (name: string): TypeShape => ({ $ref: `serving.v1alpha1.${name}` });
const list = (items: TypeShape): TypeShape => ({ type: 'array', items });
const always = (shape: TypeShape): TypeShape => ({ ...shape, byValue: true });
const metadata = always({ $ref: 'meta.v1.ObjectMeta' });

function mapFields(fields: Fields, change: (shape: TypeShape) => TypeShape): Fields {
  return Object.fromEntries(Object.entries(fields).map(([name, shape]) => [name, change(shape)]));
}

const since = (release: string, fields: Fields) => mapFields(fields, (shape) => ({ since: release, ...shape }));
const until = (release: string, fields: Fields) => mapFields(fields, (shape) => ({ until: release, ...shape }));

/** The releases and ways of merging that Kubernetes gives its fields do not hold in Knative's CRDs. */
function fieldsOf(type: string): Fields {
  const dropped = /^(since|until|default|x-kubernetes-(list-type|patch-.*))$/;
  return mapFields(kubernetes[type]?.properties ?? {}, (shape) =>
    Object.fromEntries(Object.entries(shape).filter(([key]) => !dropped.test(key))),
  );
}

/** The status is the controller's, so what a manifest says there is not looked into. */
function kind(spec: Fields): TypeShape {
  return struct({ apiVersion: text, kind: text, metadata, spec: always(struct(spec)), status: { type: 'object' } });
}

const pod: Fields = {
  ...fieldsOf('core.v1.PodSpec'),
  containers: list(own('Container')),
  initContainers: list(own('Container')),
};

const revisionSpec: Fields = {
  ...pod,
  containerConcurrency: optionalInteger,
  timeoutSeconds: optionalInteger,
  ...since('1.7', { responseStartTimeoutSeconds: optionalInteger, idleTimeoutSeconds: optionalInteger }),
  maxDurationSeconds: { ...optionalInteger, since: '1.2', until: '1.2' },
};

const target: Fields = { revisionName: text, configurationName: text, percent: optionalInteger };
const newerTarget: Fields = { tag: text, latestRevision: { type: 'boolean' } };
const traffic = list(struct({ ...target, ...newerTarget, url: text }));
const template = always(own('Template'));

const v1: Fields = {
  Container: struct(fieldsOf('core.v1.Container')),
  Template: struct({ metadata, spec: always(struct(revisionSpec)) }),
  Revision: kind(revisionSpec),
  Configuration: kind({ template }),
  Route: kind({ traffic }),
  Service: kind({ template, traffic }),
  DomainMapping: kind({
    ref: always(struct({ apiVersion: text, kind: text, name: text, namespace: text, group: text, address: text })),
    ...since('0.24', { tls: struct({ secretName: text }) }),
  }),
  PodAutoscaler: kind({
    scaleTargetRef: always(
      struct({ ...since('0.6', fieldsOf('core.v1.ObjectReference')), apiVersion: text, kind: text, name: text }),
    ),
    containerConcurrency: integer,
    protocolType: { ...text, since: '0.5' },
    reachability: { ...text, since: '0.9' },
    concurrencyModel: { ...text, until: '0.7' },
    serviceName: { ...text, until: '0.9' },
    generation: { ...integer, until: '0.18' },
  }),
};

const earlyRevisionSpec: Fields = {
  ...since('0.6', pod),
  container: own('Container'),
  serviceAccountName: text,
  containerConcurrency: optionalInteger,
  timeoutSeconds: { ...optionalInteger, since: '0.3' },
  volumes: { ...pod.volumes, since: '0.4' },
  generation: integer,
  servingState: text,
  ...until('0.14', { concurrencyModel: text, buildName: text, buildRef: { $ref: 'core.v1.ObjectReference' } }),
};

const earlyConfiguration: Fields = {
  generation: integer,
  build: {},
  revisionTemplate: early('Template'),
  ...since('0.6', { template: early('Template') }),
};

const configuration = always(early('ConfigurationSpec'));
const earlyTraffic = list(
  struct({ ...target, name: text, url: { ...text, since: '0.5' }, ...since('0.6', newerTarget) }),
);

const v1alpha1: Fields = {
  Template: struct({ metadata, spec: always(struct(earlyRevisionSpec)) }),
  ConfigurationSpec: struct(earlyConfiguration),
  Revision: kind(earlyRevisionSpec),
  Configuration: kind(earlyConfiguration),
  Route: kind({ generation: integer, traffic: earlyTraffic }),
  Service: kind({
    ...since('0.6', { ...earlyConfiguration, traffic: earlyTraffic }),
    generation: integer,
    runLatest: struct({ configuration }),
    pinned: struct({ configuration, revisionName: text }),
    release: struct({ configuration, revisions: list({ type: 'string' }), rolloutPercent: integer }),
    manual: struct({}),
  }),
};

const lines = Object.entries({ v1, v1alpha1 }).flatMap(([version, types]) =>
  Object.entries(types).map(([name, shape]) => `"serving.${version}.${name}":${JSON.stringify(shape)}`),
);
writeFileSync(dataOf('knative'), `{\n${lines.join(',\n')}\n}\n`);
