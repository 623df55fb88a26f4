import { parseIp } from '../../../../formats/ip.js';
import { dns1035Label, dnsSubdomain, type NameFormat } from '../../../../formats/names.js';
import type { Field } from '../../../../manifest/field.js';
import { exactlyOne, hasFormat, inRange, required } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { optionalFormat, requiredFormat, requiredOneOf } from '../../common/expect.js';
import { portName } from '../../common/ports.js';
import { example } from '../example.js';
import { pathSegment } from '../formats.js';

const kinds = ['networking.k8s.io/Ingress'];

const hostName: NameFormat = {
  test: (text) => text.length <= 253 && dnsSubdomain.test(text.replace(/^\*\./, '')),
  expects: 'a lower-case DNS name without a scheme or port, in which only a leading "*." may be a wildcard',
};

function ingressExample(host: string, path: string, port: string): { head: string } {
  const backend = `backend: { service: { name: cart, port: ${port} } }`;
  const paths = `paths:\n          - path: ${path}\n            pathType: Prefix\n            ${backend}`;
  const spec = `\nspec:\n  rules:\n    - host: ${host}\n      http:\n        ${paths}`;
  return { head: example('networking.k8s.io/v1 Ingress', 'cart', spec) };
}

function pathsOf(ingress: Field): Field[] {
  return ingress.at('spec.rules').items.flatMap((rule) => rule.get('http').get('paths').items);
}

export const ingressHost = createRule({
  id: 'kubernetes/ingress-host',
  kinds,
  remedy: 'Correct the name.',
  docs: {
    summary: "An Ingress's hosts and TLS Secrets have valid names.",
    why: 'A host is a DNS name, which may start with `*.`. The host of a rule cannot be an IP address.',
    example: ingressExample('https://shop.example.com', '/', '{ number: 80 }'),
  },
  check({ object }, report) {
    for (const rule of object.at('spec.rules').items) {
      const host = rule.get('host');
      if (parseIp(host.string)) report(host, `is ${host.shown}, but must be a DNS name rather than an IP address`);
      else hasFormat(host, report, hostName);
    }
    for (const tls of object.at('spec.tls').items) {
      for (const host of tls.get('hosts').items) requiredFormat(host, report, hostName);
      hasFormat(tls.get('secretName'), report, dnsSubdomain);
    }
  },
});

export const ingressPath = createRule({
  id: 'kubernetes/ingress-path',
  kinds,
  remedy: 'Correct the path or its type.',
  docs: {
    summary: 'Each path of an Ingress has a type and is absolute.',
    why: 'An `Exact` or `Prefix` path is required, and may hold neither `//`, an encoded slash, nor a `.` or `..` segment. An `ImplementationSpecific` path may be empty.',
    example: ingressExample('shop.example.com', 'cart', '{ number: 80 }'),
  },
  check({ object }, report) {
    for (const rule of object.at('spec.rules').items) {
      if (rule.get('http').present) required(rule.at('http.paths'), report);
    }
    for (const item of pathsOf(object)) {
      const [type, path] = [item.get('pathType'), item.get('path')];
      if (!requiredOneOf(type, report, ['Exact', 'Prefix', 'ImplementationSpecific'])) continue;
      const literal = type.value !== 'ImplementationSpecific';
      if (!path.string.startsWith('/') && (literal || !path.empty)) {
        report(path, `is ${path.shown}, but must start with "/"`);
      } else if (literal && /\/\/|%2f|\/\.\.?(?:\/|$)/i.test(path.string)) {
        report(path, `is ${path.shown}, but must hold no "//", "%2F", "." segment or ".." segment`);
      }
    }
  },
});

export const ingressBackend = createRule({
  id: 'kubernetes/ingress-backend',
  kinds,
  remedy: 'Name a Service and one of its ports, by name or by number.',
  docs: {
    summary: 'An Ingress routes somewhere, and each backend is a Service and port, or a resource.',
    why: 'An Ingress needs rules or a default backend. A port is given by its name or by its number, not both.',
    example: ingressExample('shop.example.com', '/', '{ name: http, number: 80 }'),
  },
  check({ object }, report) {
    const spec = object.get('spec');
    const fallback = spec.get('defaultBackend');
    if (fallback.present) checkBackend(fallback, report);
    else if (spec.get('rules').empty) report(spec, 'needs rules or a defaultBackend');
    for (const path of pathsOf(object)) checkBackend(path.get('backend'), report);
  },
});

function checkBackend(backend: Field, report: Report): void {
  if (!exactlyOne(backend, report, ['service', 'resource'])) return;
  const service = backend.get('service');
  if (!service.present) return checkTypedReference(backend.get('resource'), report);
  const port = service.get('port');
  requiredFormat(service.get('name'), report, dns1035Label);
  exactlyOne(port, report, ['name', 'number']);
  hasFormat(port.get('name'), report, portName);
  inRange(port.get('number'), report, 1, 65535);
}

export function checkTypedReference(reference: Field, report: Report): void {
  optionalFormat(reference.get('apiGroup'), report, dnsSubdomain);
  requiredFormat(reference.get('kind'), report, pathSegment);
  requiredFormat(reference.get('name'), report, pathSegment);
}
