import { cIdentifier } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { DEPLOYMENT_CONFIG } from '../../../schema/openshift/kinds.js';
import { changesAt } from '../../changes.js';
import { inRange, oneOf } from '../../expect.js';
import { requiredFormat } from '../../kubernetes/common/expect.js';
import { checkIntOrPercent, isZeroAmount } from '../../kubernetes/common/int-or-percent.js';
import { checkAnnotations, checkLabels } from '../../kubernetes/common/labels.js';
import { isHugePages } from '../../kubernetes/common/quantities.js';
import { checkPages, checkRequirements, checkUsedClaims } from '../../kubernetes/pod/resources.js';
import { createRule, type Change, type Report } from '../../rule.js';
import { deploymentConfig, TEMPLATE } from '../examples.js';

/** The parameters that the server validates for this type of strategy. It lets the others be. */
export function paramsInUse(strategy: Field): Field[] {
  const type = strategy.get('type').string;
  return [
    ...(type === 'Rolling' || type === 'Custom' ? [strategy.get('rollingParams')] : []),
    ...(type === 'Recreate' || type === 'Custom' ? [strategy.get('recreateParams')] : []),
  ];
}

export function checkVariableNames(variables: Field, report: Report): void {
  for (const variable of variables.items) requiredFormat(variable.get('name'), report, cIdentifier);
}

/** Tells where a value comes from, if the manifest does not hold it. */
function withOrigin(field: Field, { written, old }: Change): string {
  if (written.at(field.path).present) return field.shown;
  return `${field.shown} (${old?.at(field.path).present ? 'a default that was stored earlier' : 'the default'})`;
}

function checkSurge(params: Field, change: Change, report: Report): void {
  const [surge, unavailable] = [params.get('maxSurge'), params.get('maxUnavailable')];
  checkIntOrPercent(surge, report);
  checkIntOrPercent(unavailable, report, 100);
  if (!isZeroAmount(surge) || !isZeroAmount(unavailable)) return;
  const isEdited =
    change.written.at(unavailable.path).present && (!change.old || changesAt(change, unavailable.path).length > 0);
  const [blamed, other] = isEdited ? [unavailable, surge] : [surge, unavailable];
  report(
    blamed,
    `is ${blamed.shown} while ${other.name} is ${withOrigin(other, change)}, so no pod could be replaced`,
    {
      remedy: 'Set maxSurge or maxUnavailable above 0.',
    },
  );
}

function checkDeployerResources(resources: Field, pod: Field, report: Report): void {
  checkRequirements(resources, report);
  checkUsedClaims(resources.get('claims').items, pod.get('resourceClaims'), report);
  for (const amount of [...resources.get('limits').entries, ...resources.get('requests').entries]) {
    if (isHugePages(amount.name)) checkPages(amount, report);
  }
}

export const deploymentConfigStrategy = createRule({
  id: 'openshift/deployment-config-strategy',
  kinds: [DEPLOYMENT_CONFIG],
  remedy: 'Correct the strategy.',
  docs: {
    summary: 'The strategy is Rolling, Recreate or Custom, with valid parameters and room to replace a pod',
    why: '`maxSurge` and `maxUnavailable` are counts or percentages, and not both 0. Where only one is written, the other is stored as 0 (or as 25% beside a 0). Client-side apply keeps that stored value, so going from `maxSurge: 1` to `maxSurge: 0` fails.',
    example: {
      base: deploymentConfig(`strategy:\n  rollingParams: {maxSurge: 1, maxUnavailable: 0}\n${TEMPLATE}`),
      head: deploymentConfig(`strategy:\n  rollingParams: {maxSurge: 0, maxUnavailable: 0}\n${TEMPLATE}`),
    },
  },
  check(change, report) {
    const strategy = change.object.at('spec.strategy');
    const custom = strategy.get('customParams');
    oneOf(strategy.get('type'), report, ['Rolling', 'Recreate', 'Custom']);
    if (strategy.get('type').string === 'Custom' && !custom.present) report(custom, 'is required by the type Custom');
    checkVariableNames(custom.get('environment'), report);
    for (const params of paramsInUse(strategy)) {
      for (const period of ['timeoutSeconds', 'intervalSeconds', 'updatePeriodSeconds']) {
        inRange(params.get(period), report, 1);
      }
      checkSurge(params, change, report);
    }
    checkDeployerResources(strategy.get('resources'), change.object.at('spec.template.spec'), report);
    checkLabels(strategy.get('labels'), report);
    checkAnnotations(strategy.get('annotations'), report);
  },
});

export const deploymentConfigDeadlines = createRule({
  id: 'openshift/deployment-config-deadlines',
  kinds: [DEPLOYMENT_CONFIG],
  remedy: 'Order them so: minReadySeconds, then timeoutSeconds, then activeDeadlineSeconds.',
  docs: {
    summary: '`minReadySeconds` is below the timeout, and the timeout below `activeDeadlineSeconds`',
    why: 'The timeout is that of `rollingParams` if they are there, whatever the type of the strategy; otherwise that of `recreateParams`. Client-side apply leaves defaulted `rollingParams` in place, so after a change from Rolling to Recreate their 600 seconds still count.',
    example: { head: deploymentConfig(`minReadySeconds: 900\n${TEMPLATE}`) },
  },
  check(change, report) {
    const spec = change.object.get('spec');
    const [minReady, deadline] = [spec.get('minReadySeconds'), spec.at('strategy.activeDeadlineSeconds')];
    const params = spec.at('strategy.rollingParams').present ? 'rollingParams' : 'recreateParams';
    const timeout = spec.at(['strategy', params, 'timeoutSeconds']);
    const timeoutName = `${params}.timeoutSeconds`;
    const isLeftOver = params === 'rollingParams' && spec.at('strategy.type').string === 'Recreate';
    const leftOver = isLeftOver
      ? { remedy: 'Set spec.strategy.rollingParams to null, which removes them.' }
      : undefined;
    const [ready, limit, end] = [minReady.number ?? 0, timeout.number ?? NaN, deadline.number ?? NaN];

    if (limit > 0 && ready >= limit) {
      report(
        minReady,
        `is ${ready}, but must be less than ${timeoutName}, which is ${withOrigin(timeout, change)}`,
        leftOver,
      );
    } else if (spec.at('strategy.type').string === 'Custom' && !timeout.present && ready >= 600) {
      report(minReady, `is ${ready}, but must be less than 600 where no timeout is set`);
    }
    if (!inRange(deadline, report, 1)) return;
    if (end <= limit && change.written.at(deadline.path).present) {
      report(
        deadline,
        `is ${end}, but must be more than ${timeoutName}, which is ${withOrigin(timeout, change)}`,
        leftOver,
      );
    } else if (end <= limit || end <= ready) {
      const over = end <= limit ? timeout : minReady;
      report(
        over,
        `is ${over.shown}, but must be less than activeDeadlineSeconds, which is ${withOrigin(deadline, change)}`,
      );
    }
  },
});
