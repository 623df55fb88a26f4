import { ROUTE } from '../../../schema/openshift/kinds.js';
import { changesAt } from '../../changes.js';
import { forbidden, oneOf } from '../../expect.js';
import { requiredOneOf } from '../../kubernetes/common/expect.js';
import { follow } from '../../references.js';
import { createRule, type Report } from '../../rule.js';
import { route } from '../examples.js';

const TLS_SECRET = 'kubernetes.io/tls';

export const routeTls = createRule({
  id: 'openshift/route-tls',
  kinds: [ROUTE],
  remedy: 'Correct the TLS settings.',
  docs: {
    summary: 'The TLS settings of a Route fit its termination',
    why: 'A passthrough Route holds no certificates and cannot allow plain HTTP. Only a reencrypt Route has a `destinationCACertificate`. The termination defaults to edge, except beside a `destinationCACertificate`.',
    example: { head: route('tls:\n  termination: passthrough\n  insecureEdgeTerminationPolicy: Allow') },
  },
  check({ object }, report) {
    const tls = object.at('spec.tls');
    const termination = tls.get('termination');
    if (!tls.present || !requiredOneOf(termination, report, ['edge', 'passthrough', 'reencrypt'])) return;
    const when = `with ${termination.string} termination`;
    const passthrough = termination.string === 'passthrough';
    if (passthrough) for (const pem of ['certificate', 'key', 'caCertificate']) forbidden(tls.get(pem), report, when);
    if (termination.string !== 'reencrypt') forbidden(tls.get('destinationCACertificate'), report, when);
    const policies = passthrough ? ['None', 'Redirect'] : ['None', 'Allow', 'Redirect'];
    oneOf(tls.get('insecureEdgeTerminationPolicy'), report, policies);
  },
});

export const routeExternalCertificate = createRule({
  id: 'openshift/route-external-certificate',
  kinds: [ROUTE],
  releases: { system: 'openshift', from: '4.14' },
  reads: [{ kind: 'Secret', fields: ['type'] }],
  remedy: `Name a Secret of type ${TLS_SECRET}, on an edge or reencrypt Route with no certificate of its own.`,
  docs: {
    summary: '`externalCertificate` names a TLS Secret that the router may read',
    why: 'The API server looks the Secret up, and checks that the service account `openshift-ingress/router` may get, list and watch it. Before 4.19 the field is dropped unless the feature gate RouteExternalCertificate is on, so findings are warnings there.',
    example: { head: route('tls:\n  termination: passthrough\n  externalCertificate: {name: cart-tls}') },
  },
  check(change, reportCertain) {
    const tls = change.object.at('spec.tls');
    const name = tls.at('externalCertificate.name');
    if (name.empty) return;
    const report: Report = change.releases.openshift.atLeast('4.19')
      ? reportCertain
      : (field, what, details) =>
          reportCertain(field, what, { dependsOn: 'the feature gate RouteExternalCertificate', ...details });
    const external = tls.get('externalCertificate');
    if (tls.get('termination').string === 'passthrough') {
      report(external, 'must not be set with passthrough termination');
    } else if (!tls.get('certificate').empty) {
      report(external, 'must not be set together with certificate');
    } else {
      const type = follow(name, { groupKind: 'Secret' }, change, report)?.get('type');
      if (type && type.string !== TLS_SECRET) {
        report(name, `names a Secret whose type is ${type.shown}, but it must be ${TLS_SECRET}`);
      } else if (type && (!change.old || changesAt(change, name.path).length > 0)) {
        report(name, `names Secret ${name.shown}`, {
          dependsOn: 'the right of the service account openshift-ingress/router to get, list and watch that Secret',
          remedy: 'Bind a Role with those rights to it.',
        });
      }
    }
  },
});
