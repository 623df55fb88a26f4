import { EXPERIMENT, ROLLOUT } from '../../schema/argo-rollouts/kinds.js';
import { hasFormat, oneOf, required, unique } from '../expect.js';
import { reportUnmet, unmetRequirements } from '../kubernetes/common/selectors.js';
import { checkPodTemplate } from '../kubernetes/pod/host.js';
import { createRule, type Report } from '../rule.js';
import { duration } from './analysis/metrics.js';
import { followTemplate, TEMPLATE_KINDS } from './analysis/templates.js';
import { canary, manifest, WORKLOAD } from './examples.js';
import { checkWithinDeadline } from './rollout/spec.js';
import { canaryOf } from './rule.js';
import { withPodDefaults } from './workload.js';

const TEMPLATE = `  - name: baseline\n${WORKLOAD.replace(/^/gm, '    ')}`;

export const experimentSpec = createRule({
  id: 'argo-rollouts/experiment',
  kinds: [EXPERIMENT],
  consequence: 'The API server stores it, but the controller marks the Experiment InvalidSpec and starts nothing.',
  remedy: 'Correct the template.',
  docs: {
    summary: 'Each template of an Experiment has a name of its own and a selector, and can be ready by the deadline',
    why: '`minReadySeconds` is at most `progressDeadlineSeconds`, which is 600 by default.',
    example: { head: manifest('argoproj.io/v1alpha1 Experiment', 'cart', `templates:\n${TEMPLATE}\n${TEMPLATE}`) },
  },
  check({ object }, report) {
    const templates = object.at('spec.templates').items;
    const names = templates.map((template) => template.get('name'));
    for (const name of names) required(name, report);
    unique(names, report);
    for (const template of templates) {
      const selector = template.get('selector');
      if (selector.present && selector.empty) report(selector, 'is empty, and so would select every pod');
      const deadline = object.at('spec.progressDeadlineSeconds');
      checkWithinDeadline(template.get('minReadySeconds'), deadline, report, { orEqual: true });
    }
  },
});

export const experimentRun = createRule({
  id: 'argo-rollouts/experiment-run',
  kinds: [EXPERIMENT, ROLLOUT],
  severity: 'warning',
  reads: TEMPLATE_KINDS,
  consequence: 'It is accepted, but the experiment goes wrong once it is started.',
  remedy: 'Correct the experiment.',
  docs: {
    summary: 'An Experiment, or an experiment step, has what it takes to run',
    why: 'The controller validates neither the pod templates of an Experiment, nor its duration, nor the analysis templates that it names, nor the `specRef` of a step. They fail only when they are used.',
    example: { head: canary('steps:\n  - experiment:\n      templates: [{name: baseline, specRef: Stable}]') },
  },
  check(change, reportAsGiven) {
    const { object, id } = change;
    const report: Report = (field, what, details) => reportAsGiven(field, what, { ...details, severity: 'warning' });
    const steps = canaryOf(object).get('steps').items;
    const experiments = id.groupKind === ROLLOUT ? steps.map((step) => step.get('experiment')) : [object.get('spec')];
    for (const experiment of experiments) {
      hasFormat(experiment.get('duration'), report, duration);
      for (const analysis of experiment.get('analyses').items) followTemplate(analysis, change, report);
      for (const item of experiment.get('templates').items) {
        oneOf(item.get('specRef'), report, ['stable', 'canary']);
        if (!item.get('template').present) continue;
        const template = withPodDefaults(item.get('template'), change);
        const labels = template.at('metadata.labels');
        reportUnmet(unmetRequirements(item.get('selector'), labels), labels, report);
        checkPodTemplate({ templates: () => [template], restartPolicies: ['Always'] }, change, report);
      }
    }
  },
});
