import { ruleTable } from '../../../support/check.js';
import { inPod, on, pod } from '../../../support/workloads.js';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';
const labelSelector = { matchLabels: { app: 'cart' } };

const nodes = (operator, values, leaf) =>
  inPod(
    {
      affinity: {
        nodeAffinity: { [REQUIRED]: { nodeSelectorTerms: [{ matchExpressions: [{ key: 'a', operator, values }] }] } },
      },
    },
    leaf && `affinity.nodeAffinity.${REQUIRED}.nodeSelectorTerms[0].matchExpressions[0].${leaf}`,
  );
const apart = (term, leaf) =>
  inPod(
    { affinity: { podAntiAffinity: { [REQUIRED]: [{ topologyKey: 'zone', labelSelector, ...term }] } } },
    leaf && `affinity.podAntiAffinity.${REQUIRED}[0].${leaf}`,
  );

ruleTable('kubernetes/affinity', {
  valid: {
    'any value before 1.33': on('1.32', nodes('In', ['a b'])),
    'any value where the live object has one': { base: nodes('In', ['a b']).head, ...nodes('In', ['c d']) },
    'a matched key that a template selects once': apart({ matchLabelKeys: ['app'] }),
  },
  invalid: {
    'a value with a space from 1.33': on('1.33', nodes('In', ['a b'], 'values[0]')),
    'In without values': nodes('In', [], 'values'),
    'Gt with two values': nodes('Gt', ['1', '2'], 'values'),
    'Exists with a value': nodes('Exists', ['a'], 'values'),
    'no topology key': apart({ topologyKey: undefined }, 'topologyKey'),
    'keys without a selector': apart({ labelSelector: undefined, matchLabelKeys: ['a'] }, 'matchLabelKeys'),
    'a key that must both match and differ': apart(
      { matchLabelKeys: ['a'], mismatchLabelKeys: ['a'] },
      'matchLabelKeys[0]',
    ),
    'a matched key that a Pod selects already': {
      head: pod(apart({ matchLabelKeys: ['app'] }).head.spec.template.spec),
    },
    'a weight above 100': inPod(
      { affinity: { nodeAffinity: { [PREFERRED]: [{ weight: 101, preference: {} }] } } },
      `affinity.nodeAffinity.${PREFERRED}[0].weight`,
    ),
  },
});

const spread = (fields, leaf) =>
  inPod(
    {
      topologySpreadConstraints: [
        { maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable: 'ScheduleAnyway', labelSelector, ...fields },
      ],
    },
    leaf && `topologySpreadConstraints[0].${leaf}`,
  );

ruleTable('kubernetes/topology-spread', {
  valid: { 'a matched key in the selector from 1.34': spread({ matchLabelKeys: ['app'] }) },
  invalid: {
    'a matched key in the selector before 1.34': on('1.33', spread({ matchLabelKeys: ['app'] }, 'matchLabelKeys[0]')),
    'no skew': spread({ maxSkew: 0 }, 'maxSkew'),
    'minDomains with ScheduleAnyway': spread({ minDomains: 2 }, 'minDomains'),
  },
});

const tolerating = (toleration, leaf) => inPod({ tolerations: [toleration] }, leaf && `tolerations[0].${leaf}`);

ruleTable('kubernetes/toleration', {
  valid: { everything: tolerating({ operator: 'Exists' }), 'a key alone': tolerating({ key: 'a' }) },
  invalid: {
    'a value without a key': tolerating({ value: 'a' }, 'operator'),
    'a value with Exists': tolerating({ key: 'a', operator: 'Exists', value: 'b' }, 'operator'),
    'seconds without NoExecute': tolerating({ key: 'a', tolerationSeconds: 0 }, 'effect'),
  },
});

ruleTable('kubernetes/pod-setting', {
  valid: { 'a node and gates in a template': inPod({ nodeName: 'a', schedulingGates: [{ name: 'a' }] }) },
  invalid: {
    'a node and gates in a Pod': {
      head: pod({ nodeName: 'a', schedulingGates: [{ name: 'a' }] }),
      path: 'spec.nodeName',
    },
    'an empty runtime class': inPod({ runtimeClassName: '' }, 'runtimeClassName'),
    'a host name with a dot': inPod({ hostname: 'a.b' }, 'hostname'),
    'an account under its old field': inPod({ serviceAccount: 'A' }, 'serviceAccountName'),
    'a node selector with a space': inPod({ nodeSelector: { a: 'b c' } }, 'nodeSelector.a'),
  },
});

const dns = (dnsConfig, leaf) => inPod({ dnsConfig }, leaf && `dnsConfig.${leaf}`);

ruleTable('kubernetes/pod-dns', {
  valid: { 'an underscore from 1.33': on('1.33', dns({ searches: ['_a.example.com.', '.'] })) },
  invalid: {
    'an underscore before 1.33': on('1.32', dns({ searches: ['_a.example.com'] }, 'searches[0]')),
    'None without servers': inPod({ dnsPolicy: 'None' }, 'dnsConfig.nameservers'),
    'four servers': dns({ nameservers: [1, 2, 3, 4].map((host) => `192.0.2.${host}`) }, 'nameservers'),
    'an alias for a name': inPod({ hostAliases: [{ ip: 'db', hostnames: ['a'] }] }, 'hostAliases[0].ip'),
  },
});
