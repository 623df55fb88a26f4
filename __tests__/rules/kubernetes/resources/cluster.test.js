import { ruleTable } from '../../../support/check.js';
import { maker, specMaker } from './objects.js';

const FLOW = 'flowcontrol.apiserver.k8s.io/v1';
const priority = (name, value) => maker('scheduling.k8s.io/v1 PriorityClass')({ value }, { name });
const toleration = { key: 'a', effect: 'NoExecute' };
const apiService = (spec) =>
  specMaker('apiregistration.k8s.io/v1 APIService', {
    group: 'example.com',
    version: 'v1',
    groupPriorityMinimum: 1,
    versionPriority: 1,
  })(spec, { name: 'v1.example.com' });
const flowSchema = (rule) =>
  specMaker(`${FLOW} FlowSchema`)({
    priorityLevelConfiguration: { name: 'low' },
    rules: [{ subjects: [{ kind: 'Group', group: { name: 'a' } }], ...rule }],
  });
const urls = (url) => flowSchema({ nonResourceRules: [{ verbs: ['*'], nonResourceURLs: [url] }] });
const everything = { verbs: ['*'], apiGroups: ['*'], resources: ['*'] };
const queuing = (queuing) =>
  specMaker(`${FLOW} PriorityLevelConfiguration`)({
    type: 'Limited',
    limited: { limitResponse: { type: 'Queue', queuing } },
  });
const gpu = { name: 'gpu', exactly: { deviceClassName: 'gpu' } };
const gpuWith = (members) => devices({ requests: [{ ...gpu, exactly: { ...gpu.exactly, ...members } }] });
const devices = (devices) =>
  specMaker('resource.k8s.io/v1 ResourceClaim')({ devices: { requests: [gpu], ...devices } });

ruleTable('kubernetes/priority-class', {
  valid: { 'the name of a member of Object': { head: priority('constructor', -5) } },
  invalid: {
    'a system value': { head: priority('high', 1_000_000_001), path: 'value' },
    'a built-in class with another value': { head: priority('system-node-critical', 1), path: 'value' },
  },
});

ruleTable('kubernetes/runtime-class', {
  invalid: {
    'tolerations that differ only in their seconds': {
      head: maker('node.k8s.io/v1 RuntimeClass')({
        handler: 'runsc',
        scheduling: { tolerations: [toleration, { ...toleration, tolerationSeconds: 5 }] },
      }),
      path: 'scheduling.tolerations[1]',
    },
  },
});

ruleTable('kubernetes/api-service', {
  valid: { 'TLS checks left on without a service': { head: apiService({ insecureSkipTLSVerify: false }) } },
  invalid: { 'TLS checks turned off without one': { head: apiService({ insecureSkipTLSVerify: true }) } },
});

ruleTable('kubernetes/flow-schema', {
  valid: {
    'a final wildcard': { head: urls('/healthz/*') },
    'no namespaces at cluster scope': { head: flowSchema({ resourceRules: [{ ...everything, clusterScope: true }] }) },
  },
  invalid: {
    'a wildcard inside a segment': { head: urls('/healthz*') },
    'no namespaces otherwise': {
      head: flowSchema({ resourceRules: [everything] }),
      path: 'spec.rules[0].resourceRules[0].namespaces',
    },
  },
});

ruleTable('kubernetes/priority-level', {
  valid: { 'the largest hand': { head: queuing({ handSize: 10 }) } },
  invalid: {
    'a larger hand': { head: queuing({ handSize: 11 }) },
    'fewer queues than the default hand': { head: queuing({ queues: 4 }) },
  },
});

ruleTable('kubernetes/node', {
  valid: {
    'one key with two effects': {
      head: specMaker('v1 Node')({ taints: [toleration, { key: 'a', effect: 'NoSchedule' }] }),
    },
  },
  invalid: {
    'a repeated taint': { head: specMaker('v1 Node')({ taints: [toleration, toleration] }), path: 'spec.taints[1]' },
  },
});

ruleTable('kubernetes/device-claim', {
  valid: {
    'a toleration': { head: gpuWith({ tolerations: [toleration] }) },
    'a constraint on a request': {
      head: devices({ constraints: [{ requests: ['gpu'], matchAttribute: 'example.com/numa' }] }),
    },
  },
  invalid: {
    'a constraint on no request': {
      head: devices({ constraints: [{ requests: ['nic'], matchAttribute: 'example.com/numa' }] }),
    },
    'a name in a template': {
      head: specMaker('resource.k8s.io/v1 ResourceClaimTemplate')({ metadata: { name: 'gpu' }, spec: {} }),
      path: 'spec.metadata.name',
    },
    'a count of all': { head: gpuWith({ allocationMode: 'All', count: 2 }) },
    'a toleration with an effect of nodes': { head: gpuWith({ tolerations: [{ effect: 'PreferNoSchedule' }] }) },
    'admin access as a warning': { head: gpuWith({ adminAccess: true }), severity: 'warning', message: 'admin-access' },
  },
});
