import { DEPLOYMENT_CONFIG } from '../../../schema/openshift/kinds.js';
import { inRange, required } from '../../expect.js';
import { reportUnmet, unmetLabels } from '../../kubernetes/common/selectors.js';
import { checkPodTemplate } from '../../kubernetes/pod/host.js';
import { createRule } from '../../rule.js';
import { deploymentConfig, TEMPLATE } from '../examples.js';
import { triggeredContainers } from './triggers.js';

export const deploymentConfigSpec = createRule({
  id: 'openshift/deployment-config-spec',
  kinds: [DEPLOYMENT_CONFIG],
  remedy: 'Correct the value.',
  docs: {
    summary: 'A DeploymentConfig has a template, a selector that matches it, and no negative counts',
    why: "An absent selector defaults to the template's labels and is then stored. Changing or removing one of those labels later fails, until the selector is written out or the object is replaced.",
    example: { base: deploymentConfig(TEMPLATE), head: deploymentConfig(TEMPLATE.replace('app: cart', 'app: basket')) },
  },
  check({ object, old, written }, report) {
    const spec = object.get('spec');
    for (const count of ['replicas', 'minReadySeconds', 'revisionHistoryLimit']) inRange(spec.get(count), report, 0);
    if (!required(spec.get('template'), report)) return;
    const [selector, labels] = [spec.get('selector'), spec.at('template.metadata.labels')];
    if (selector.empty) report(selector, 'is required where the template has no labels');
    for (const wanted of unmetLabels(selector, labels)) {
      const remedy =
        old && !written.at(wanted.path).present
          ? 'The selector took this label from the template when the object was created. Keep the label, or give it its new value in spec.selector too.'
          : 'Give the selector and the template the same label.';
      reportUnmet([wanted], labels, (field, what) => report(field, what, { remedy }));
    }
  },
});

export const deploymentConfigTemplate = createRule({
  id: 'openshift/deployment-config-template',
  kinds: [DEPLOYMENT_CONFIG],
  remedy: 'Correct the pod template.',
  docs: {
    summary: "A DeploymentConfig's pod template is valid",
    why: 'OpenShift validates the template as that of a ReplicationController, with none of the relaxations that Kubernetes grants to its own kinds: a variable named `2FA_MODE` or a `sleep` of 0 seconds is refused. A container may leave out its image if an ImageChange trigger names it; an init container may not.',
    example: { head: deploymentConfig(TEMPLATE.replace(', image: registry.example.com/cart:1', '')) },
  },
  check(change, report) {
    const spec = change.object.get('spec');
    if (spec.get('template').empty) return;
    checkPodTemplate(
      {
        path: 'spec.template',
        // OpenShift 4.N goes with Kubernetes 1.(N+13), though the API server of 4.22 is still built with 1.34.
        kubernetes: `1.${Math.min(34, change.releases.openshift.minor + 13)}`,
        relaxations: 'none',
        restartPolicies: ['Always'],
        imageOptional: (container) =>
          container.parent?.key === 'containers' &&
          triggeredContainers(spec).some(
            (name) => name.unknown || container.get('name').unknown || name.string === container.get('name').string,
          ),
      },
      change,
      report,
    );
  },
});
