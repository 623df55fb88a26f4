import type { Release } from '../../formats/release.js';
import { counted } from '../../formats/wording.js';
import { Field } from '../../manifest/field.js';
import { amountOf, defaulted, maxUnavailableOf, pauseSeconds } from '../../rules/argo-rollouts/defaults.js';
import { describeBounds, rollingBounds, type RollingBounds } from '../kubernetes/rolling-update.js';
import { podsForWeight } from './canary-pods.js';

const MOST_STEPS = 12;

const OTHER_STEPS = {
  analysis: 'analysis',
  experiment: 'experiment',
  setCanaryScale: 'scale the canary',
  setHeaderRoute: 'header route',
  setMirrorRoute: 'mirror route',
  plugin: 'plugin',
};

/** To this controller any text is a percentage: `"2"` is 2%. */
function asAmount(field: Field): Field {
  return /^\d+$/.test(field.string) ? new Field(`${field.string}%`) : field;
}

function boundsOf(canary: Field, replicas: number, release: Release): RollingBounds | undefined {
  const surge = asAmount(defaulted(canary.get('maxSurge')));
  const bounds = rollingBounds(surge, asAmount(maxUnavailableOf(canary, release)), replicas);
  return bounds && bounds.extra >= 0 && bounds.unavailable >= 0 ? bounds : undefined;
}

function describeSeconds(seconds: number): string {
  if (seconds > 0 && seconds % 3600 === 0) return `${seconds / 3600}h`;
  return seconds > 0 && seconds % 60 === 0 ? `${seconds / 60}m` : `${seconds}s`;
}

function describeStep(step: Field, describeWeight: (weight: number) => string): string {
  const [weight, duration] = [step.get('setWeight'), step.at('pause.duration')];
  if (weight.present) return weight.number === undefined ? 'a weight' : describeWeight(weight.number);
  if (!step.get('pause').present) {
    return Object.entries(OTHER_STEPS).find(([kind]) => step.get(kind).present)?.[1] ?? 'a step';
  }
  if (!duration.present) return 'pause until promoted';
  const seconds = pauseSeconds(duration);
  return seconds === undefined ? 'pause' : `pause ${describeSeconds(seconds)}`;
}

/** `replicas` is undefined where git does not decide it. */
export function describeCanary(canary: Field, replicas: number | undefined, release: Release): string {
  const steps = canary.get('steps').items;
  const routing = canary.get('trafficRouting');
  const bounds = replicas && !routing.present ? boundsOf(canary, replicas, release) : undefined;
  const limits = bounds ? `, with ${describeBounds(bounds)}` : '';
  if (steps.length === 0) return `With no steps, all pods are replaced without a pause${limits}.`;

  const full = amountOf(routing.get('maxTrafficWeight'));
  const share = (weight: number) => (full === 100 ? `${weight}%` : `weight ${weight}`);
  const followsWeight = !steps.some((step) => step.get('setCanaryScale').present);
  const describeWeight = (weight: number) => {
    if (replicas && bounds) {
      const pods = podsForWeight(replicas, weight, bounds.extra > 0, release);
      return `${share(weight)} (${pods.canary} of ${counted(pods.canary + pods.stable, 'pod')})`;
    }
    if (!replicas || !routing.present || !followsWeight || !(full > 0)) return share(weight);
    const pods = Math.ceil((replicas * weight) / full);
    const least = pods === 0 ? 0 : (canary.get('minPodsPerReplicaSet').number ?? 0);
    return `${share(weight)} (${counted(Math.max(pods, least), 'pod')})`;
  };
  const described = steps.slice(0, MOST_STEPS).map((step) => describeStep(step, describeWeight));
  if (steps.length > MOST_STEPS) described.push(counted(steps.length - MOST_STEPS, 'more step'));
  const watched = canary.get('analysis').present ? ' An analysis in the background can abort it.' : '';
  return `Canary steps: ${described.join(' → ')} → all${limits}.${watched}`;
}

export function describeBlueGreen(blueGreen: Field): string {
  const [automatic, seconds] = [blueGreen.get('autoPromotionEnabled'), blueGreen.get('autoPromotionSeconds')];
  const waits = ['its pods are ready'];
  if (blueGreen.get('prePromotionAnalysis').present) waits.push('its analysis has passed');
  if (automatic.value === false) waits.push('someone promotes it');
  else if ((seconds.number ?? 0) > 0) waits.push(`${describeSeconds(seconds.number ?? 0)} has passed`);
  const delay = amountOf(blueGreen.get('scaleDownDelaySeconds'));
  const after = blueGreen.get('postPromotionAnalysis').present
    ? '; the old pods stay until the analysis after it has passed'
    : delay >= 0
      ? `; the old pods stop ${describeSeconds(delay)} later`
      : '';
  return `Service ${blueGreen.get('activeService').shown} switches to it once ${waits.join(' and ')}${after}.`;
}
