// Rules that came or went with a release. Each boundary was asked of a real server on both sides of it.
import { expect, test } from '@jest/globals';
import { checkObjects, errorsOf } from '../../support/check.js';
import { inContainer, inPod, on, workload } from '../../support/workloads.js';
import { service, specMaker } from './resources/objects.js';

const driver = specMaker('storage.k8s.io/v1 CSIDriver');
const token = { projected: { sources: [{ serviceAccountToken: { path: '/token' } }] } };

test.each([
  ['an absolute token path', '1.29', '1.30', inPod({ volumes: [{ name: 'a', ...token }] })],
  ['a change of fsGroupPolicy', '1.30', '1.29', { base: driver(), head: driver({ fsGroupPolicy: 'File' }) }],
  ['a variable that starts with a digit', '1.32', '1.31', inContainer({ env: [{ name: '1A' }] })],
  ["the kubelet's port", '1.33', '1.32', { head: service({ type: 'LoadBalancer', ports: [{ port: 10250 }] }) }],
  [
    "a change of a StatefulSet's history limit",
    '1.33',
    '1.32',
    { base: workload('StatefulSet'), head: workload('StatefulSet', { revisionHistoryLimit: 3 }) },
  ],
  [
    'a StatefulSet without an image',
    '1.33',
    '1.34',
    { head: workload('StatefulSet', {}, { containers: [{ name: 'a' }] }) },
  ],
])('%s passes on %s and fails on %s', async (_, accepting, refusing, { base, head }) => {
  expect(errorsOf(await checkObjects(on(accepting, { base, head })))).toEqual([]);
  expect(errorsOf(await checkObjects(on(refusing, { base, head })))).toHaveLength(1);
});
