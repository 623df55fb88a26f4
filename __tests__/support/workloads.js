// Small valid workloads for tests to vary.

export const APP = { name: 'app', image: 'cart:1' };

export function template(spec = {}, metadata = {}) {
  return { metadata: { labels: { app: 'cart' }, ...metadata }, spec: { containers: [APP], ...spec } };
}

export function pod(spec = {}, metadata = {}) {
  return { apiVersion: 'v1', kind: 'Pod', ...template(spec, { name: 'cart', ...metadata }) };
}

/** A Deployment, a StatefulSet, a DaemonSet or a ReplicaSet. */
export function workload(kind, spec = {}, podSpec = {}) {
  const selector = { matchLabels: { app: 'cart' } };
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: { name: 'cart' },
    spec: { selector, template: template(podSpec), ...spec },
  };
}

export function job(spec = {}, podSpec = {}, name = 'cart') {
  const pods = template({ restartPolicy: 'Never', ...podSpec });
  return { apiVersion: 'batch/v1', kind: 'Job', metadata: { name }, spec: { template: pods, ...spec } };
}

export function cronJob(spec = {}, name = 'cart') {
  const jobTemplate = { spec: job().spec };
  return {
    apiVersion: 'batch/v1',
    kind: 'CronJob',
    metadata: { name },
    spec: { schedule: '0 3 * * *', jobTemplate, ...spec },
  };
}

export function claimTemplate(storage = '1Gi') {
  return { metadata: { name: 'data' }, spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage } } } };
}

/** A case for `ruleTable`. `leaf` is where the finding sits, under the pod's spec. */
export function inPod(spec, leaf) {
  return { head: workload('Deployment', {}, spec), path: leaf && `spec.template.spec.${leaf}` };
}

export function inContainer(fields, leaf, spec = {}) {
  return inPod({ containers: [{ ...APP, ...fields }], ...spec }, leaf && `containers[0].${leaf}`);
}

export function on(kubernetes, setup) {
  return { ...setup, config: { versions: { kubernetes } } };
}
