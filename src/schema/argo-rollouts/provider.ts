import { memoize } from '../../collections.js';
import { NEWEST, type Releases } from '../../formats/release.js';
import { Field, type FieldPath } from '../../manifest/field.js';
import type { JsonObject } from '../../manifest/json.js';
import { customKind } from '../crd/custom-kind.js';
import { allowingNewFields, outOfRelease, UNKNOWN_FIELD, WRONG_FORMAT } from '../faults.js';
import type { CreateProvider, KindSchema, SchemaFault } from '../kind-schema.js';
import { UNKNOWN_API } from '../kubernetes/api-faults.js';
import { shapeAt } from '../shape.js';
import { livesIn, type TypeShape } from '../type-shape.js';
import { checkType } from '../typed-kind.js';
import { analysisTemplate, experiment } from './analysis.js';
import {
  ANALYSIS_TEMPLATE,
  builtWith,
  CLUSTER_ANALYSIS_TEMPLATE,
  EXPERIMENT,
  IGNORED_FIELD,
  ROLLOUT,
} from './kinds.js';
import type { ArgoShape } from './notation.js';
import { rollout } from './rollout.js';
import { CrdRelease } from './structural.js';

const API_VERSION = 'argoproj.io/v1alpha1';

interface Kind {
  notation: ArgoShape;
  podTemplates(spec: Field): readonly Field[];
}

const analysis: Kind = {
  notation: analysisTemplate,
  podTemplates: (spec) => spec.get('metrics').items.map((metric) => metric.at('provider.job.spec.template')),
};

const KINDS = new Map<string, Kind>([
  [ROLLOUT, { notation: rollout, podTemplates: (spec) => [spec.get('template')] }],
  [ANALYSIS_TEMPLATE, analysis],
  [CLUSTER_ANALYSIS_TEMPLATE, analysis],
  [
    EXPERIMENT,
    { notation: experiment, podTemplates: (spec) => spec.get('templates').items.map((item) => item.get('template')) },
  ],
]);

export const argoRolloutsProvider: CreateProvider = () => {
  const schemas = memoize((releases: Releases) => memoize((kind: Kind) => schemaOf(kind, releases)));
  return async ({ manifest: { id, object }, releases }) => {
    const kind = KINDS.get(id.groupKind);
    const apiVersion = new Field(object).get('apiVersion');
    if (!kind || apiVersion.unknown) return undefined;
    if (apiVersion.string !== API_VERSION) {
      const what = `is ${apiVersion.shown}, which has no ${id.kind}`;
      const remedy = `Did you mean "${API_VERSION}"?`;
      return { faults: [{ rule: UNKNOWN_API, path: apiVersion.path, what, remedy, fix: { set: API_VERSION } }] };
    }
    const schema = await schemas(releases)(kind);
    return { schema: id.groupKind === CLUSTER_ANALYSIS_TEMPLATE ? { ...schema, namespaced: false } : schema };
  };
};

async function schemaOf(kind: Kind, releases: Releases): Promise<KindSchema> {
  const release = releases['argo-rollouts'];
  const version = { schema: new CrdRelease(release).render(kind.notation), namespaced: true, status: true };
  const crd = await customKind(version, releases);
  const explain = (fault: SchemaFault, written: JsonObject): SchemaFault => {
    if (fault.rule !== UNKNOWN_FIELD) return fault;
    const field: TypeShape | undefined = shapeAt(kind.notation, fault.path);
    const explained =
      field && !livesIn(field, release)
        ? outOfRelease(new Field(written).at(fault.path), field, 'argo-rollouts', releases)
        : fault;
    return release.atLeast('1.0') ? explained : { ...explained, rule: IGNORED_FIELD };
  };
  const schema: KindSchema = {
    ...crd,
    checkWritten: (written) => [
      ...crd.checkWritten(written).map((fault) => explain(fault, written)),
      ...kind.podTemplates(new Field(written).get('spec')).flatMap((template) => checkBeyondCrd(template, releases)),
    ],
  };
  if (release.atMost(NEWEST['argo-rollouts'])) return schema;
  return allowingNewFields(schema, `whether Argo Rollouts ${String(release)} added it`);
}

/** The controller reads a pod template into the types of Kubernetes, which also cover what the CRD leaves free-form. */
function checkBeyondCrd(template: Field, releases: Releases): SchemaFault[] {
  const kubernetes = builtWith(releases['argo-rollouts']);
  return checkType('core.v1.PodTemplateSpec', template, { ...releases, kubernetes }).flatMap((fault) => {
    if (isInFreeForm(fault.path.slice(template.path.length))) return [{ ...fault, rule: IGNORED_FIELD }];
    // Elsewhere the CRD has a pattern for each quantity.
    return fault.rule === WRONG_FORMAT && typeof template.root.at(fault.path).value === 'string' ? [fault] : [];
  });
}

function isInFreeForm([, list, , member, amounts]: FieldPath): boolean {
  return list === 'volumes' || (member === 'resources' && (amounts === 'limits' || amounts === 'requests'));
}
