import { parseInteger } from '../../formats/go.js';
import type { Release } from '../../formats/release.js';
import type { Field } from '../../manifest/field.js';
import type { Cluster } from '../../schema/knative/cluster.js';
import { containersOf, PROBE_HANDLERS, PROBES, servesRequests } from '../../schema/knative/layout.js';
import { FLAGS } from '../../schema/knative/settings.js';
import { atMostOne, exactlyOne, forbidden, inRange, required } from '../expect.js';
import { unset } from '../kubernetes/common/expect.js';
import type { Report } from '../rule.js';
import { service } from './examples.js';
import { specRule } from './knative-rule.js';

export const probe = specRule({
  id: 'knative/probe',
  remedy: 'Correct the probe.',
  docs: {
    summary: "A probe has one handler, and fits the container's port and Knative's own probing.",
    why: "A probe's port, if it is a name, is the name of the container's port. Up to 1.0 a probe gives no port at all. A readiness probe without `periodSeconds` is run by Knative at its own fast pace, so it takes no `timeoutSeconds` or `failureThreshold`. A sidecar's probe must give a port, and an init container has no probes.",
    example: { head: service({ container: 'readinessProbe:\n  httpGet:\n    path: /ready\n  timeoutSeconds: 5' }) },
  },
  check(spec, report, cluster) {
    const { release } = cluster;
    const containers = containersOf(spec);
    for (const container of containers) {
      const serving = servesRequests(container, containers);
      for (const each of PROBES.map((name) => container.get(name))) {
        if (!each.present || !(serving ? isChecked(each, release) : isCheckedOnSidecar(each, cluster))) continue;
        const handlers = [each.get('httpGet'), each.get('tcpSocket')].filter(({ present }) => present);
        // The early webhooks look only at the first.
        for (const handler of release.atMost('0.5') ? handlers.slice(0, 1) : handlers) {
          if (serving) checkPort(handler.get('port'), container.at(['ports', 0]), report, release);
          else required(handler.get('port'), report);
        }
        if (release.atLeast('0.8')) checkHandlerAndTiming(each, report, release, serving);
      }
    }
    for (const container of spec.get('initContainers').items) {
      for (const name of PROBES) unset(container.get(name), report, 'on an init container');
    }
  },
});

/** The webhook took startup probes from 1.15, and first looked at them in 1.23. */
export function isChecked(each: Field, release: Release): boolean {
  return each.key !== 'startupProbe' || release.atLeast('1.23');
}

/** With the flag off only an empty probe passes, and it is not looked into. */
function isCheckedOnSidecar(each: Field, cluster: Cluster): boolean {
  const enabled = cluster.enables(FLAGS.sidecarProbes);
  return isChecked(each, cluster.release) && (enabled === 'yes' || (enabled === 'maybe' && !each.empty));
}

function checkPort(port: Field, declared: Field, report: Report, release: Release): void {
  if (release.atMost('1.0')) {
    unset(port, report, 'before Knative 1.1, as Knative chooses the port to probe');
  } else if (port.string !== '') {
    checkPortName(port, declared.get('name'), report);
  } else if (release.atMost('1.2') && port.number !== undefined) {
    const number = declared.get('containerPort');
    if (port.number !== (number.number ?? 8080) && !number.unknown) {
      report(port, `is ${port.shown}, but must be the container's port, ${number.number ?? 8080}`);
    }
  }
}

function checkPortName(port: Field, name: Field, report: Report): void {
  if (port.string === (name.string || 'http') || name.unknown) return;
  const number = parseInteger(port.string);
  const expected = name.present ? name.shown : '"http"';
  report(port, `is the text ${port.shown}, but must be a number or the name of the container's port, ${expected}`, {
    fix: number === undefined ? undefined : { set: number },
  });
}

/** What the webhook fills in is missing only where it skips its defaults, and the rules for updates report that. */
function checkHandlerAndTiming(each: Field, report: Report, release: Release, serving: boolean): void {
  const readiness = each.key === 'readinessProbe';
  (readiness && serving ? atMostOne : exactlyOne)(each, report, PROBE_HANDLERS);
  if (!readiness) return;
  const period = each.get('periodSeconds');
  inRange(period, report, 0);
  if (release.atLeast('0.10')) inRange(each.get('initialDelaySeconds'), report, 0);
  inRange(each.get('successThreshold'), report, 1);
  for (const field of [each.get('timeoutSeconds'), each.get('failureThreshold')]) {
    if (!period.present) forbidden(field, report, 'unless periodSeconds is above 0');
    else if (release.atLeast('0.21') || period.unknown || required(field, report)) inRange(field, report, 1);
  }
}
