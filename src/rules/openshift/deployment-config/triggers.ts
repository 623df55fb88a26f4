import type { Field } from '../../../manifest/field.js';
import { containersOf } from '../../../manifest/pod-template.js';
import { DEPLOYMENT_CONFIG } from '../../../schema/openshift/kinds.js';
import { oneOf, required } from '../../expect.js';
import { createRule } from '../../rule.js';
import { deploymentConfig, TEMPLATE } from '../examples.js';
import { checkImageReference } from '../image-references.js';

/** The `imageChangeParams` of each ImageChange trigger. */
export function imageTriggers(spec: Field): Field[] {
  return spec
    .get('triggers')
    .items.filter((trigger) => trigger.get('type').string === 'ImageChange' || trigger.get('type').unknown)
    .map((trigger) => trigger.get('imageChangeParams'));
}

/** The names of the containers whose image a trigger supplies. */
export function triggeredContainers(spec: Field): Field[] {
  return imageTriggers(spec).flatMap((params) => params.get('containerNames').items);
}

export function hasContainer(spec: Field, name: Field): boolean {
  return containersOf(spec.at('template.spec')).some((container) => {
    const own = container.get('name');
    return own.unknown || own.string === name.string;
  });
}

export const deploymentConfigTriggers = createRule({
  id: 'openshift/deployment-config-triggers',
  kinds: [DEPLOYMENT_CONFIG],
  remedy: 'Correct the trigger.',
  docs: {
    summary: 'Each trigger has a type, and an ImageChange trigger names a `stream:tag` and its containers',
    why: 'The API server refuses an ImageChange trigger without `containerNames` or without an ImageStreamTag in `from`. It accepts a trigger of an unknown type and a container name that matches nothing; as these never do anything, they give a warning.',
    example: {
      head: deploymentConfig(`triggers:
  - type: ImageChange
    imageChangeParams:
      containerNames: [cart]
      from: {kind: ImageStreamTag, name: cart}
${TEMPLATE}`),
    },
  },
  check({ object }, report) {
    const spec = object.get('spec');
    for (const trigger of spec.get('triggers').items) {
      const [type, params] = [trigger.get('type'), trigger.get('imageChangeParams')];
      if (!required(type, report)) continue;
      const consequence = 'The API server accepts it, but the trigger never fires.';
      oneOf(type, (field, what, details) => report(field, what, { ...details, severity: 'warning', consequence }), [
        'ConfigChange',
        'ImageChange',
      ]);
      if (type.string !== 'ImageChange' || !required(params, report)) continue;
      checkImageReference(params.get('from'), report, ['ImageStreamTag']);
      required(params.get('containerNames'), report);
      for (const name of params.get('containerNames').items) {
        if (hasContainer(spec, name)) continue;
        report(name, `is ${name.shown}, but the template has no such container`, {
          severity: 'warning',
          consequence: 'The API server accepts it, but the image is written nowhere.',
        });
      }
    }
  },
});
