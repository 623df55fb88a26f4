import { formatPath, type Field } from '../../manifest/field.js';
import { ROLLOUT } from '../../schema/argo-rollouts/kinds.js';
import { createRule, type Report, type Rule } from '../rule.js';

type Definition = Omit<Parameters<typeof createRule>[0], 'kinds' | 'releases'>;

/** A rule that the controller applies to a Rollout, in every release or `from` one on. */
export function rolloutRule({ from, ...definition }: Definition & { from?: string }): Rule {
  return createRule({
    kinds: [ROLLOUT],
    consequence: 'The API server stores it, but the controller marks the Rollout InvalidSpec and rolls nothing out.',
    releases: from === undefined ? undefined : { system: 'argo-rollouts', from },
    ...definition,
  });
}

export function canaryOf(rollout: Field): Field {
  return rollout.at('spec.strategy.canary');
}

export function routingOf(rollout: Field): Field {
  return rollout.at('spec.strategy.canary.trafficRouting');
}

/** Whether the Rollout uses one of these traffic routers. `plugins` counts only if it holds one. */
export function usesRouter(rollout: Field, routers: readonly string[]): boolean {
  const routing = routingOf(rollout);
  return routers.some((router) => (router === 'plugins' ? !routing.get(router).empty : routing.get(router).present));
}

/** Puts what is found in another object on the field that leads to it. */
export function through(reference: Field, report: Report): Report {
  return (field, what, details) => {
    if (field.unknown) return;
    const target = `${field.root.get('kind').string} ${field.root.at('metadata.name').shown}`;
    report(reference, `leads to ${target}, whose ${formatPath(field.path)} ${what}`, { ...details, fix: undefined });
  };
}
