import type { Field } from '../../../manifest/field.js';
import { mentionsUnknown } from '../../../manifest/unknown.js';
import { uniqueBy } from '../../kubernetes/common/expect.js';
import type { Report } from '../../rule.js';
import { intValue } from '../defaults.js';
import { analysisTemplate, canary, PROVIDER } from '../examples.js';
import { canaryOf, rolloutRule } from '../rule.js';
import { checkArguments, isBackground } from './arguments.js';
import { resolve, unresolved } from './placeholders.js';
import { TEMPLATE_KINDS, templatesOf, type UsedTemplate } from './templates.js';

/** The lists that the templates of one analysis pool, and what must not repeat in each. */
const POOLED = { metrics: 'name', dryRun: 'metricName', measurementRetention: 'metricName' };

function checkPooled(templates: readonly UsedTemplate[], steps: readonly Field[], report: Report): void {
  for (const [list, key] of Object.entries(POOLED)) {
    const namesIn = (holder: Field) => holder.get(list).items.map((item) => item.get(key));
    const seen = new Set<string>();
    const repeats = (name: Field) => `repeats ${name.shown}, which the ${list} of one analysis may hold only once`;
    for (const template of templates) {
      for (const name of namesIn(template.spec)) {
        if (seen.has(name.string)) template.report(name, repeats(name));
        seen.add(name.string);
      }
    }
    // The controller tries the settings of every step against the templates of every analysis.
    for (const name of steps.flatMap(namesIn)) if (seen.has(name.string)) report(name, repeats(name));
  }
}

/** What a template needs if the Rollout is to wait for its end. It is judged alone, without the Rollout's arguments. */
function checkAwaited({ spec, report }: UsedTemplate): void {
  const declared = spec.get('args').items;
  if (declared.some((argument) => argument.get('name').unknown)) return;
  const args = new Map<string, string>();
  for (const argument of declared) {
    const [value, from] = [argument.get('value'), argument.get('valueFrom')];
    if (value.present && from.present) report(from, 'must not be set together with value');
    args.set(argument.get('name').string, value.present ? value.string : 'placeholder');
  }
  for (const metric of spec.get('metrics').items) {
    for (const field of unresolved(metric, args)) {
      report(field, "has a {{…}} that is none of the template's own args", {
        remedy: 'Declare it in the args of the template, and write it as {{args.NAME}}.',
      });
    }
    const count = metric.get('count');
    const text = resolve(count.string, args);
    if (resolve(metric.get('interval').string, args) === '' || count.unknown || mentionsUnknown(text)) continue;
    if (intValue(count.number ?? text) === 0) {
      report(count, `is ${count.shown} beside an interval, so the metric never ends and the Rollout could not go on`, {
        remedy: 'Set a count. If it comes from an argument, give that argument a default in the template.',
      });
    }
  }
}

export const rolloutAnalyses = rolloutRule({
  id: 'argo-rollouts/analysis',
  from: '0.9',
  reads: TEMPLATE_KINDS,
  remedy: 'Make the Rollout and its analysis templates agree.',
  docs: {
    summary: 'The templates of each analysis exist, fit together, get their arguments, and end where they must',
    why: 'The templates of one analysis, with those that they include, repeat no metric and give no argument two values. In a step, and before or after a promotion, each metric must also end: one with an `interval` needs a `count`. There a template is read without the arguments of the Rollout, so a count taken from an argument needs a default.',
    example: {
      head: canary('steps:\n  - analysis:\n      templates: [{templateName: errors}]'),
      files: { 'errors.yaml': analysisTemplate(`metrics:\n  - name: errors\n    interval: 1m\n    ${PROVIDER}`) },
    },
  },
  check(change, report) {
    const strategy = canaryOf(change.object);
    const blueGreen = change.object.at('spec.strategy.blueGreen');
    const steps = strategy
      .get('steps')
      .items.map((step) => step.get('analysis'))
      .filter((analysis) => analysis.present);
    for (const step of steps) {
      for (const list of ['dryRun', 'measurementRetention']) {
        uniqueBy(step.get(list).items, 'metricName', report);
      }
    }
    const others = [
      strategy.get('analysis'),
      blueGreen.get('prePromotionAnalysis'),
      blueGreen.get('postPromotionAnalysis'),
    ];
    for (const analysis of [...steps, ...others.filter((other) => other.present)]) {
      const { used, complete } = templatesOf(analysis, change, report);
      if (!change.releases['argo-rollouts'].atLeast('1.0')) continue;
      checkPooled(used, steps, report);
      checkArguments(analysis, used, complete, report);
      if (!isBackground(analysis)) used.forEach(checkAwaited);
    }
  },
});
