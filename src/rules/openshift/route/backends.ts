import type { Field } from '../../../manifest/field.js';
import { ROUTE } from '../../../schema/openshift/kinds.js';
import { inRange, oneOf, required } from '../../expect.js';
import { atMostItems } from '../../kubernetes/common/expect.js';
import { createRule } from '../../rule.js';
import { route } from '../examples.js';

const MOST_ALTERNATES = 3;

function backendsOf(object: Field): Field[] {
  return [object.at('spec.to'), ...object.at('spec.alternateBackends').items];
}

export const routeBackends = createRule({
  id: 'openshift/route-backends',
  kinds: [ROUTE],
  reads: [{ kind: 'Service', fields: [] }],
  remedy: 'Correct the backend.',
  docs: {
    summary: 'A Route leads to at most four Services, each with a weight from 0 to 256',
    why: 'The API server does not look the Services up. A change that deletes one while a Route still sends traffic to it is accepted, and gives a warning.',
    example: { head: route('alternateBackends:\n  - {name: cart-next, weight: 300}') },
  },
  check({ object, scope }, report) {
    for (const backend of backendsOf(object)) {
      const [name, weight] = [backend.get('name'), backend.get('weight')];
      oneOf(backend.get('kind'), report, ['Service']);
      inRange(weight, report, 0, 256);
      if (required(name, report) && weight.number !== 0 && scope.deletes('Service', name.string)) {
        report(name, `names Service ${name.shown}, which this change deletes`, {
          severity: 'warning',
          consequence: 'The Route stays, but nothing answers behind this backend.',
          remedy: 'Keep the Service, or name another one.',
        });
      }
    }
    atMostItems(object.at('spec.alternateBackends'), report, MOST_ALTERNATES);
    const port = object.at('spec.port');
    if (port.present) required(port.get('targetPort'), report);
  },
});

export const routePath = createRule({
  id: 'openshift/route-path',
  kinds: [ROUTE],
  remedy: 'Correct the path.',
  docs: {
    summary: 'A path starts with `/`, and a passthrough Route has none',
    why: 'From 4.18 a new or changed path may also hold no `#` and no space.',
    example: { head: route('path: cart') },
  },
  check({ object, old, releases }, report) {
    const path = object.at('spec.path');
    if (path.empty) return;
    if (object.at('spec.tls.termination').string === 'passthrough') {
      report(path, 'must not be set with passthrough termination, as the router cannot read the request', {
        remedy: 'Remove the path, or use edge or reencrypt termination.',
      });
    } else if (!path.string.startsWith('/')) {
      report(path, `is ${path.shown}, but must start with "/"`, { fix: { set: `/${path.string}` } });
    }
    if (/[# ]/.test(path.string) && releases.openshift.atLeast('4.18') && old?.at('spec.path').string !== path.string) {
      report(path, `is ${path.shown}, but must hold no "#" and no space`);
    }
  },
});
