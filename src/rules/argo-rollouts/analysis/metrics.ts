import { parseDuration } from '../../../formats/go.js';
import type { NameFormat } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { hasFormat } from '../../expect.js';
import { uniqueBy } from '../../kubernetes/common/expect.js';
import { createRule, type Report } from '../../rule.js';
import { intValue } from '../defaults.js';
import { analysisTemplate, PROVIDER } from '../examples.js';
import { TEMPLATE_KINDS } from './templates.js';

const LEAST = { failureLimit: -1, inconclusiveLimit: 0, consecutiveErrorLimit: 0, consecutiveSuccessLimit: 0 };

const isSetLater = (field: Field) => field.unknown || field.string.includes('{{');

export const duration: NameFormat = {
  test: (text) => parseDuration(text) !== undefined,
  expects: 'a duration such as "90s" or "1h30m"',
};

function checkLimits(metric: Field, report: Report): void {
  const read = (name: string) => (isSetLater(metric.get(name)) ? NaN : intValue(metric.get(name).value));
  for (const [name, least] of Object.entries(LEAST)) {
    if (read(name) < least) report(metric.get(name), `is ${metric.get(name).shown}, but must be at least ${least}`);
  }
  if (read('failureLimit') === -1 && read('consecutiveSuccessLimit') === 0) {
    report(metric.get('failureLimit'), 'is -1, which needs a consecutiveSuccessLimit');
  }
  const [count, field] = [read('count'), metric.get('count')];
  const needed = Math.max(
    read('inconclusiveLimit'),
    Math.max(read('failureLimit'), 0) + read('consecutiveSuccessLimit'),
  );
  if (count > 0 && count < needed)
    report(field, `is ${field.shown}, but its limits need at least ${needed} measurements`);
  if (count > 1 && metric.get('interval').empty) report(metric.get('interval'), 'is required where count is above 1');
}

function checkProvider(provider: Field, report: Report): void {
  const providers = provider.entries.flatMap((entry) => (entry.name === 'plugin' ? entry.entries : [entry]));
  if (providers.length !== 1) report(provider, `must hold exactly one provider, not ${providers.length}`);
}

export const analysisMetrics = createRule({
  id: 'argo-rollouts/metric',
  kinds: TEMPLATE_KINDS,
  severity: 'warning',
  consequence: 'The template is accepted, but every analysis made from it ends in Error, which aborts an update.',
  remedy: 'Correct the metric.',
  docs: {
    summary: 'A metric has a name of its own, one provider, and a count that fits its interval and limits',
    why: 'Nothing checks this until an AnalysisRun is made from the template. A value that comes from an argument is not judged.',
    example: { head: analysisTemplate(`metrics:\n  - name: errors\n    count: 5\n    ${PROVIDER}`) },
  },
  check({ object }, report) {
    const metrics = object.at('spec.metrics').items;
    uniqueBy(metrics, 'name', report);
    for (const metric of metrics) {
      checkLimits(metric, report);
      checkProvider(metric.get('provider'), report);
      for (const period of [metric.get('interval'), metric.get('initialDelay')]) {
        if (!isSetLater(period)) hasFormat(period, report, duration);
      }
    }
  },
});
