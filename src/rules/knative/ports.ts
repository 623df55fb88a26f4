import type { Release } from '../../formats/release.js';
import type { Field } from '../../manifest/field.js';
import { containersOf } from '../../schema/knative/layout.js';
import { inRange, oneOf } from '../expect.js';
import { checkPortNumber } from '../kubernetes/common/ports.js';
import type { Report } from '../rule.js';
import { service } from './examples.js';
import { specRule } from './knative-rule.js';

/** The ports of Knative's own container, each with the release that first reserved it. */
const RESERVED = new Map([
  [8012, '0.3'],
  [8022, '0.3'],
  [9090, '0.3'],
  [8013, '0.6'],
  [9091, '0.7'],
  [8008, '0.10'],
]);

export const port = specRule({
  id: 'knative/port',
  releases: { system: 'knative', from: '0.3' },
  remedy: 'Declare one TCP port, the one that takes the requests, with a number that Knative does not use.',
  docs: {
    summary: 'A Revision declares at most one port, and not one that Knative uses.',
    why: 'Knative sends requests to a single TCP port. With several containers, exactly one must declare it. Its name chooses the protocol, so it is `http1`, `h2c` or none. The container that Knative adds listens on 8008, 8012, 8013, 8022, 9090 and 9091.',
    example: { head: service({ container: 'ports:\n  - name: web\n    containerPort: 8080' }) },
  },
  check(spec, report, { release }) {
    const containers = containersOf(spec);
    const lists = containers.map((container) => container.get('ports'));
    const [first, ...others] = lists.flatMap((list) => list.items);
    for (const other of others) report(other, 'is a second port, but all containers together may declare only one');
    if (first) {
      checkNumber(first.get('containerPort'), report, release);
      oneOf(first.get('protocol'), report, ['TCP']);
      oneOf(first.get('name'), report, ['http1', 'h2c']);
    } else if (lists[0] && lists.length > 1 && !lists.some((list) => list.unknown)) {
      report(lists[0], 'is required on one of the containers, to tell which of them takes the requests');
    }
    for (const container of spec.get('initContainers').items) {
      for (const each of container.get('ports').items) checkNumber(each.get('containerPort'), report, release);
    }
  },
});

function checkNumber(number: Field, report: Report, release: Release): void {
  const reservedSince = RESERVED.get(number.number ?? 0);
  if (reservedSince && release.atLeast(reservedSince)) report(number, `is ${number.shown}, which Knative reserves`);
  else if (release.atLeast('0.8')) inRange(number, report, 0, 65535);
  else checkPortNumber(number, report);
}
