import { listOf } from '../../../formats/wording.js';
import type { Field } from '../../../manifest/field.js';
import { holdsUnknown } from '../../../manifest/unknown.js';
import { atMostOne, inRange } from '../../expect.js';
import type { Report } from '../../rule.js';
import { amountOf, pauseSeconds } from '../defaults.js';
import { canary, routedCanary } from '../examples.js';
import { canaryOf, rolloutRule, routingOf } from '../rule.js';
import { checkRouterFor } from './routing.js';

/** The kinds of step, and the release that brought each. The first four exclude each other. */
const STEPS = {
  setWeight: '0.1',
  pause: '0.1',
  experiment: '0.6',
  analysis: '0.6',
  setCanaryScale: '0.10',
  setHeaderRoute: '1.3',
  setMirrorRoute: '1.3',
  plugin: '1.8',
};

const MATCHERS = ['exact', 'prefix', 'regex'];

function checkPause(duration: Field, report: Report): void {
  if ((pauseSeconds(duration) ?? -1) >= 0) return;
  const [, days] = /^(\d{1,4})d$/.exec(duration.string) ?? [];
  const hours = `${Number(days) * 24}h`;
  report(
    duration,
    `is ${duration.shown}, but must be 0 or more seconds, or a duration such as "90s" or "1h30m"`,
    days ? { remedy: `There is no unit for days: write "${hours}".`, fix: { set: hours } } : undefined,
  );
}

export const canarySteps = rolloutRule({
  id: 'argo-rollouts/steps',
  remedy: 'Correct the step.',
  docs: {
    summary: 'Each canary step does one thing, with a weight in range and a pause that can be read',
    why: 'A weight is from 0 to `maxTrafficWeight`, which is 100 by default. A pause is a number of seconds or, from 0.8, a duration in `s`, `m` or `h`: `1d` is none. `setCanaryScale`, and a weight on the template of an experiment, need a traffic router.',
    example: { head: canary('steps:\n  - setWeight: 120\n  - pause: {}') },
  },
  check(change, report) {
    const steps = canaryOf(change.object).get('steps').items;
    if (steps.length === 0) return;
    const routing = routingOf(change.object);
    const mostWeight = amountOf(routing.get('maxTrafficWeight'));
    const kinds = Object.entries(STEPS)
      .filter(([, from]) => change.releases['argo-rollouts'].atLeast(from))
      .map(([kind]) => kind);
    for (const step of steps) {
      if (!kinds.some((kind) => step.get(kind).present)) report(step, `needs one of ${listOf(kinds, 'or')}`);
      const remedy = 'Make them two steps, each with its own "- ".';
      atMostOne(step, (field, what) => report(field, what, { remedy }), kinds.slice(0, 4));
      inRange(step.get('setWeight'), report, 0, Number.isNaN(mostWeight) || routing.unknown ? Infinity : mostWeight);
      checkPause(step.at('pause.duration'), report);
      const scale = step.get('setCanaryScale');
      if (scale.present && !routing.present) report(scale, 'needs trafficRouting');
      for (const template of step.at('experiment.templates').items) checkRouterFor('weight', template, change, report);
    }
  },
});

function checkMatcher(match: Field, allowed: readonly string[], report: Report): void {
  const [only, second] = MATCHERS.filter((matcher) => !match.get(matcher).empty);
  if (only !== undefined && second === undefined && allowed.includes(only)) return;
  report(
    match,
    allowed.length === 1
      ? 'must have exact and nothing else with ALB'
      : `needs exactly one of ${listOf(allowed, 'or')}`,
  );
}

function checkManaged(name: Field, routing: Field, report: Report): void {
  const managed = routing.get('managedRoutes');
  if (managed.empty) report(managed, `is required, and must list the route ${name.shown}`);
  else if (!holdsUnknown(managed.value) && !managed.items.some((route) => route.get('name').string === name.string)) {
    report(name, `is ${name.shown}, but must be one of the names in trafficRouting.managedRoutes`);
  }
}

export const routeSteps = rolloutRule({
  id: 'argo-rollouts/route-steps',
  from: '1.3',
  remedy: 'Correct the step, or list its route in managedRoutes.',
  docs: {
    summary: 'A step that sets a header or mirror route has a router for it, a managed route and one matcher',
    why: '`setHeaderRoute` works with Istio, ALB (exact values only), APISIX and plugins; `setMirrorRoute` with Istio. The controller changes only the routes that `managedRoutes` lists.',
    example: {
      head: routedCanary('istio: {virtualService: {name: cart}}\nsteps:\n  - setHeaderRoute: {name: testers}'),
    },
  },
  check(change, report) {
    const routing = routingOf(change.object);
    for (const step of canaryOf(change.object).get('steps').items) {
      if (checkRouterFor('setHeaderRoute', step, change, report)) {
        checkManaged(step.at('setHeaderRoute.name'), routing, report);
        const allowed = routing.get('alb').present ? ['exact'] : MATCHERS;
        for (const match of step.at('setHeaderRoute.match').items)
          checkMatcher(match.get('headerValue'), allowed, report);
      }
      if (checkRouterFor('setMirrorRoute', step, change, report)) {
        checkManaged(step.at('setMirrorRoute.name'), routing, report);
        for (const match of step.at('setMirrorRoute.match').items) {
          for (const part of [match.get('method'), match.get('path')])
            if (part.present) checkMatcher(part, MATCHERS, report);
        }
      }
    }
  },
});
