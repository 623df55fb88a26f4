import { unmetLabels } from '../../kubernetes/common/selectors.js';
import { follow } from '../../references.js';
import { manifest, rollout, WORKLOAD } from '../examples.js';
import { rolloutRule, through } from '../rule.js';
import { templateOf, workloadTemplates } from '../workload.js';

const SERVICES = [
  'blueGreen.activeService',
  'blueGreen.previewService',
  'canary.stableService',
  'canary.canaryService',
  'canary.pingPong.pingService',
  'canary.pingPong.pongService',
];
const MANAGED_BY = 'argo-rollouts.argoproj.io/managed-by-rollouts';
const REVISION_LABEL = 'rollouts-pod-template-hash';

export const rolloutServices = rolloutRule({
  id: 'argo-rollouts/service',
  reads: [
    { kind: 'Service', fields: ['spec.selector', 'metadata.annotations'] },
    ...workloadTemplates('metadata', 'labels'),
  ],
  remedy: "Let the Service select only labels of the Rollout's pods.",
  docs: {
    summary: "Each Service that a Rollout names exists, selects its pods, and is no other Rollout's",
    why: `The controller adds the label \`${REVISION_LABEL}\` to the Service's selector. From 1.2 every other label of that selector must be on the pod template.`,
    example: {
      head: rollout(`${WORKLOAD}\nstrategy:\n  blueGreen: {activeService: cart}`),
      files: { 'service.yaml': manifest('v1 Service', 'cart', 'selector: {app: basket}\nports: [{port: 80}]') },
    },
  },
  check(change, report) {
    const { object, scope, id } = change;
    const release = change.releases['argo-rollouts'];
    const strategy = object.at('spec.strategy');
    for (const path of SERVICES) {
      const name = strategy.at(path);
      const service = follow(name, { groupKind: 'Service' }, change, report);
      if (!service || !release.atLeast('0.9')) continue;
      const manager = service.at('metadata.annotations').get(MANAGED_BY);
      if (manager.present && manager.string !== id.name && !object.at('metadata.name').unknown) {
        through(name, report)(manager, `gives it to Rollout ${manager.shown}`, {
          remedy: 'Give this Rollout a Service of its own, or remove the annotation.',
        });
      }
      const labels = release.atLeast('1.2') && templateOf(object, scope)?.at('metadata.labels');
      for (const label of labels ? unmetLabels(service.at('spec.selector'), labels) : []) {
        if (label.name !== REVISION_LABEL)
          through(name, report)(label, `is ${label.shown}, which the Rollout's pods lack`);
      }
    }
  },
});
