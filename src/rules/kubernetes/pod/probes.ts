import { nameFormat } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { exactlyOne, inRange, oneOf, required } from '../../expect.js';
import type { Report } from '../../rule.js';
import { nonNegativeMembers, requiredFormat, unset } from '../common/expect.js';
import { checkPortNumber, checkPortNumberOrName } from '../common/ports.js';
import { examplePod, loosenedSince, type Pod, type PodCheck } from './pod.js';

const PROBES = ['livenessProbe', 'readinessProbe', 'startupProbe'];
const TIMINGS = ['initialDelaySeconds', 'timeoutSeconds', 'periodSeconds', 'successThreshold', 'failureThreshold'];
const headerName = nameFormat(/^[-A-Za-z0-9]+$/, Infinity, 'letters, digits and "-"');

export const probes: PodCheck = {
  id: 'kubernetes/probe',
  remedy: 'Correct the probe.',
  docs: {
    summary: 'A probe has exactly one valid handler, and timings that fit its kind.',
    why: `A liveness or startup probe must have a \`successThreshold\` of 1. A port in quotes is read as a port's name,
so \`"8080"\` is refused.`,
    example: examplePod({ container: 'livenessProbe:\n  httpGet:\n    port: 8080\n  successThreshold: 2' }),
  },
  check({ containers }, report) {
    for (const container of containers) {
      for (const key of PROBES) checkProbe(container.get(key), report);
    }
  },
};

export const lifecycle: PodCheck = {
  id: 'kubernetes/lifecycle-hook',
  remedy: 'Correct the hook.',
  docs: {
    summary: 'A `postStart` or `preStop` hook has exactly one valid handler.',
    why: `A \`sleep\` may not outlast \`terminationGracePeriodSeconds\`, which is 30 unless set. A sleep of 0 seconds is
allowed from Kubernetes 1.33.`,
    example: examplePod({ container: 'lifecycle:\n  preStop:\n    sleep:\n      seconds: 60' }),
  },
  check(pod, report) {
    for (const container of pod.containers) {
      const hooks = container.get('lifecycle');
      if (!hooks.present) continue;
      for (const hook of [hooks.get('postStart'), hooks.get('preStop')]) {
        if (hook.present && checkHandler(hook, 'sleep', report)) checkSleep(hook.get('sleep'), pod, report);
      }
    }
  },
};

function checkProbe(probe: Field, report: Report): void {
  if (!probe.present) return;
  checkHandler(probe, 'grpc', report);
  nonNegativeMembers(probe, report, TIMINGS);
  const grace = probe.get('terminationGracePeriodSeconds');
  const successes = probe.get('successThreshold');
  if (probe.key === 'readinessProbe') unset(grace, report, 'on a readiness probe');
  else {
    inRange(grace, report, 1);
    if ((successes.number ?? 1) > 1) report(successes, `is ${successes.shown}, but must be 1 in a ${probe.name}`);
  }
}

function checkHandler(handler: Field, ownAction: 'grpc' | 'sleep', report: Report): boolean {
  if (!exactlyOne(handler, report, ['exec', 'httpGet', 'tcpSocket', ownAction])) return false;
  const http = handler.get('httpGet');
  if (http.present) {
    checkPortNumberOrName(http.get('port'), report);
    oneOf(http.get('scheme'), report, ['HTTP', 'HTTPS']);
    for (const header of http.get('httpHeaders').items) requiredFormat(header.get('name'), report, headerName);
  } else if (handler.get('exec').present) required(handler.at('exec.command'), report);
  else if (handler.get('tcpSocket').present) checkPortNumberOrName(handler.at('tcpSocket.port'), report);
  else if (ownAction === 'grpc') checkPortNumber(handler.at('grpc.port'), report);
  return true;
}

function checkSleep(sleep: Field, pod: Pod, report: Report): void {
  const grace = pod.spec.get('terminationGracePeriodSeconds').number;
  if (!sleep.present || grace === undefined) return;
  const seconds = sleep.get('seconds');
  const length = seconds.number ?? 0;
  const least = loosenedSince(pod, '1.33') ? 0 : 1;
  if (length < least) report(seconds, `is ${length}, but must be at least ${least}`);
  else if (length > grace)
    report(seconds, `is ${length}, but must be at most terminationGracePeriodSeconds (${grace})`);
}
