import { dnsLabel } from '../../../../formats/names.js';
import { Field } from '../../../../manifest/field.js';
import { atMostOne, exactlyOne, inRange, required } from '../../../expect.js';
import { createRule, type Change, type Report } from '../../../rule.js';
import { requiredFormat, requiredOneOf } from '../../common/expect.js';
import { checkContainerResourceName, positiveQuantity } from '../../common/quantities.js';
import { chosenMember } from '../expect.js';
import { parseApiVersion, pathSegment } from '../formats.js';
import { AUTOSCALER, autoscalerExample, checkObjectReference } from './autoscaler.js';

/** Each type of metric, and the field that describes it. */
const SOURCES = {
  Resource: 'resource',
  ContainerResource: 'containerResource',
  Pods: 'pods',
  Object: 'object',
  External: 'external',
};

export const autoscalerMetric = createRule({
  id: 'kubernetes/autoscaler-metric',
  kinds: [AUTOSCALER],
  remedy: 'Describe the metric under the field of its type, with one positive target.',
  docs: {
    summary: 'Each metric of a HorizontalPodAutoscaler has the source of its type, and a target.',
    why: 'A resource is targeted by `averageUtilization` or `averageValue`, pods by `averageValue`, and an object or an external metric by `value` or `averageValue`.',
    example: autoscalerExample(
      'maxReplicas: 3\n  metrics:\n    - type: Resource\n      resource: { name: cpu, target: { type: Utilization } }',
    ),
  },
  check(change, report) {
    const spec = change.object.get('spec');
    inRange(spec.get('targetCPUUtilizationPercentage'), report, 1);
    for (const metric of spec.get('metrics').items) {
      const source = chosenMember(metric.get('type'), report, SOURCES);
      if (source) checkSource(source, change, report);
    }
  },
});

function checkSource(source: Field, { releases }: Change, report: Report): void {
  const target = source.get('target');
  requiredOneOf(target.get('type'), report, ['Utilization', 'Value', 'AverageValue']);
  positiveQuantity(target.get('value'), report);
  positiveQuantity(target.get('averageValue'), report);
  inRange(target.get('averageUtilization'), report, 1);
  if (source.key === 'resource' || source.key === 'containerResource') {
    const name = source.get('name');
    const [utilization, average] = [target.get('averageUtilization'), target.get('averageValue')];
    if (!utilization.present && !average.present) report(utilization, 'is required, unless averageValue is set');
    else atMostOne(target, report, ['averageUtilization', 'averageValue']);
    if (source.key === 'containerResource') requiredFormat(source.get('container'), report, dnsLabel);
    if (required(name, report) && source.key === 'containerResource') {
      checkContainerResourceName(new Field(null, undefined, name.string), (_, what) => report(name, what));
    }
    return;
  }
  requiredFormat(source.at('metric.name'), report, pathSegment);
  if (source.key === 'pods') required(target.get('averageValue'), report);
  else if (source.key === 'external') exactlyOne(target, report, ['value', 'averageValue']);
  else {
    const version = source.at('describedObject.apiVersion');
    checkObjectReference(source.get('describedObject'), report);
    if (!target.get('value').present) required(target.get('averageValue'), report);
    if (releases.kubernetes.atLeast('1.34') && !parseApiVersion(version.string)) {
      report(version, `is ${version.shown}, but must be a version, or a group and a version`);
    }
  }
}
