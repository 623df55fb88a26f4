import type { Field } from '../../manifest/field.js';
import { CONFIGURATION, DOMAIN_MAPPING, REVISION, ROUTE, SERVICE } from '../../schema/knative/kinds.js';
import { follow } from '../references.js';
import { createRule, type Change, type Report } from '../rule.js';
import { service, serving } from './examples.js';
import { targetsOf } from './targets.js';

const mapping = serving(
  'DomainMapping',
  'cart.example.com',
  'spec:\n  ref:\n    apiVersion: serving.knative.dev/v1\n    kind: Service\n    name: cart',
  'v1beta1',
);

export const missingTarget = createRule({
  id: 'knative/missing-target',
  kinds: [ROUTE, SERVICE, DOMAIN_MAPPING],
  // Only a deletion can take a target away.
  reads: [CONFIGURATION, REVISION, ROUTE, SERVICE, 'Service'].map((kind) => ({ kind, fields: [] })),
  consequence: 'The webhook accepts it, but with its target missing it cannot become ready.',
  remedy: 'Keep the target, or name another one.',
  docs: {
    summary: 'What a Route, a Service or a DomainMapping sends traffic to exists.',
    why: 'A target that this change deletes is an error, even if the object that names it is untouched. One that is merely not in the repository is a warning, as it may live in the cluster. Revisions are made by Knative, so one that is not in the repository raises nothing.',
    example: { base: `${service({})}---\n${mapping}`, head: mapping },
  },
  check(change, report) {
    if (change.id.groupKind === DOMAIN_MAPPING) return checkMapping(change, report);
    for (const { field, kind } of targetsOf(change.object)) {
      if (kind === 'Revision') {
        if (change.scope.deletes(REVISION, field.string)) follow(field, { groupKind: REVISION }, change, report);
      } else if (field.key === 'configurationName') {
        followMade(field, CONFIGURATION, change, report);
      }
    }
  },
});

function checkMapping(change: Change, report: Report): void {
  const ref = change.object.at('spec.ref');
  const groupKind = ref.get('apiVersion').string.replace(/[^/]*$/, () => ref.get('kind').string);
  if (groupKind === SERVICE) follow(ref.get('name'), { groupKind }, change, report);
  else if (groupKind === ROUTE || groupKind === 'Service') followMade(ref.get('name'), groupKind, change, report);
}

/** A Knative Service makes a Configuration, a Route and a Kubernetes Service of its own name. */
function followMade(name: Field, groupKind: string, change: Change, report: Report): void {
  const { scope } = change;
  if (scope.find(groupKind, name.string) || scope.find(SERVICE, name.string)) return;
  follow(name, { groupKind: scope.deletes(SERVICE, name.string) ? SERVICE : groupKind }, change, report);
}
