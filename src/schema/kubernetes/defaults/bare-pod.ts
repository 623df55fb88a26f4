// What the server adds to a Pod, and not to a pod template. It counts because nearly all of a Pod is immutable.
import type { Field } from '../../../manifest/field.js';
import { getOwn, isObject, setOwn, type Json, type JsonObject } from '../../../manifest/json.js';
import { containersOf, podAffinityTerms } from '../../../manifest/pod-template.js';
import type { DefaultsContext } from '../../defaults.js';

const TOLERATED_BY_DEFAULT = ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable'];

export function completePod(pod: Field, { live, release }: DefaultsContext): void {
  const spec = pod.get('spec');
  if (!isObject(spec.value)) return;
  spec.value.enableServiceLinks ??= true;
  if ((spec.get('terminationGracePeriodSeconds').number ?? 0) < 0) spec.value.terminationGracePeriodSeconds = 1;
  for (const container of containersOf(spec)) {
    requestTheLimits(container.get('resources').value);
    if (spec.get('hostNetwork').isTrue) for (const { value } of container.get('ports').items) exposeOnHost(value);
  }
  for (const key of TOLERATED_BY_DEFAULT) tolerate(spec, key);
  if (live) return;
  const labels = pod.at('metadata.labels');
  for (const term of podAffinityTerms(spec)) selectByKeys(term, labels);
  if (release.atLeast('1.34'))
    for (const rule of spec.get('topologySpreadConstraints').items) selectByKeys(rule, labels);
}

function requestTheLimits(resources: Json | undefined): void {
  if (!isObject(resources) || !isObject(resources.limits)) return;
  const requests = (resources.requests ??= {});
  if (!isObject(requests)) return;
  for (const [name, limit] of Object.entries(resources.limits)) setOwn(requests, name, getOwn(requests, name) ?? limit);
}

function exposeOnHost(port: Json | undefined): void {
  if (isObject(port) && port.containerPort !== undefined) port.hostPort ??= port.containerPort;
}

/** The DefaultTolerationSeconds admission plugin, which runs on updates too. */
function tolerate(spec: Field, key: string): void {
  const covers = (toleration: Field) =>
    [key, ''].includes(toleration.get('key').string) && ['NoExecute', ''].includes(toleration.get('effect').string);
  if (spec.get('tolerations').items.some(covers)) return;
  append(spec, 'tolerations', { key, operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 300 });
}

/** On a create, the pod's own values for the listed keys are written into the term's selector. */
function selectByKeys(term: Field, labels: Field): void {
  for (const [keys, operator] of Object.entries({ matchLabelKeys: 'In', mismatchLabelKeys: 'NotIn' })) {
    for (const { string: key } of term.get(keys).items) {
      const label = labels.get(key);
      if (label.present)
        append(term.get('labelSelector'), 'matchExpressions', { key, operator, values: [label.string] });
    }
  }
}

function append({ value: parent }: Field, key: string, item: JsonObject): void {
  if (!isObject(parent)) return;
  const list = (parent[key] ??= []);
  if (Array.isArray(list)) list.push(item);
}
