import { dnsLabel, dnsSubdomain, type NameFormat } from '../../../../formats/names.js';
import type { Field } from '../../../../manifest/field.js';
import { oneOf } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { optionalFormat, requiredFormat, unset } from '../../common/expect.js';
import { domainPrefixedPath } from '../../common/names.js';
import { example } from '../example.js';
import { checkTypedReference } from './ingress.js';

const controllerName: NameFormat = {
  test: (text) => text.length <= 250 && domainPrefixedPath.test(text),
  expects: 'a DNS name and a path of up to 250 characters together, such as k8s.io/ingress-nginx',
};

export const ingressClass = createRule({
  id: 'kubernetes/ingress-class',
  kinds: ['networking.k8s.io/Ingress', 'networking.k8s.io/IngressClass'],
  remedy: 'Correct the field.',
  docs: {
    summary: 'An IngressClass names its controller and parameters, and an Ingress names one class.',
    why: 'A controller is named by a domain and a path. Parameters have a namespace exactly when their scope is `Namespace`. A new Ingress cannot give one class in `ingressClassName` and another in the `kubernetes.io/ingress.class` annotation.',
    example: { head: example('networking.k8s.io/v1 IngressClass', 'nginx', '\nspec:\n  controller: nginx') },
  },
  check({ id, object, old }, report) {
    if (id.kind === 'IngressClass') return checkClass(object.get('spec'), report);
    const name = object.at('spec.ingressClassName');
    const annotation = object.at(['metadata', 'annotations', 'kubernetes.io/ingress.class']);
    optionalFormat(name, report, dnsSubdomain);
    if (!old && name.present && annotation.present && name.value !== annotation.value) {
      report(annotation, `is ${annotation.shown}, but must match ingressClassName (${name.shown})`);
    }
  },
});

function checkClass(spec: Field, report: Report): void {
  requiredFormat(spec.get('controller'), report, controllerName);
  const parameters = spec.get('parameters');
  if (!parameters.present) return;
  const [scope, namespace] = [parameters.get('scope'), parameters.get('namespace')];
  checkTypedReference(parameters, report);
  if (!oneOf(scope, report, ['Cluster', 'Namespace'])) return;
  if (scope.value === 'Namespace') requiredFormat(namespace, report, dnsLabel);
  else unset(namespace, report, 'unless the scope is Namespace');
}
