// The controller names each deployment `<name>-<version>`, and marks what it makes with labels and annotations.
import { DEPLOYMENT_CONFIG } from '../../../schema/openshift/kinds.js';
import { createRule } from '../../rule.js';
import { deploymentConfig, TEMPLATE } from '../examples.js';

const LONGEST_LABEL_VALUE = 63;
const CONFIG_NAME = 'openshift.io/deployment-config.name';
const DEPLOYMENT_NAME = 'openshift.io/deployment.name';

type Value = 'name' | 'deployment' | 'version';

const RESERVED: readonly (readonly [path: string, key: string, value: Value])[] = [
  ['metadata.labels', CONFIG_NAME, 'name'],
  ['spec.template.metadata.labels', 'deploymentconfig', 'name'],
  ['spec.template.metadata.labels', 'deployment', 'deployment'],
  ['spec.template.metadata.annotations', CONFIG_NAME, 'name'],
  ['spec.template.metadata.annotations', DEPLOYMENT_NAME, 'deployment'],
  ['spec.template.metadata.annotations', 'openshift.io/deployment-config.latest-version', 'version'],
  ['spec.strategy.labels', 'openshift.io/deployer-pod-for.name', 'deployment'],
  ['spec.strategy.annotations', CONFIG_NAME, 'name'],
  ['spec.strategy.annotations', DEPLOYMENT_NAME, 'deployment'],
];

const VALUES: Record<Value, string> = {
  name: "the DeploymentConfig's name",
  deployment: "each deployment's name",
  version: "each deployment's number",
};

export const nameTooLongToDeploy = createRule({
  id: 'openshift/name-too-long-to-deploy',
  kinds: [DEPLOYMENT_CONFIG],
  severity: 'warning',
  consequence: 'The API server accepts it, but nothing deploys.',
  remedy: 'Choose a name of at most 58 characters, which leaves room for 9999 deployments.',
  docs: {
    summary: "A DeploymentConfig's name leaves room for the number of a deployment",
    why: 'Each deployment is named `<name>-<number>`, and that name becomes a label value, which holds at most 63 characters.',
    example: { head: deploymentConfig(TEMPLATE, 'storefront-recommendations-nightly-catalogue-index-rebuild-worker') },
  },
  check({ object }, report) {
    const name = object.at('metadata.name');
    const digits = LONGEST_LABEL_VALUE - name.string.length - '-'.length;
    if (digits > 1) return;
    const [suffix, consequence] = digits === 1 ? ['-10', 'Only the first nine deployments work.'] : ['-1'];
    const what = `has ${name.string.length} characters, so with "${suffix}" it is too long for a label value`;
    report(name, what, { consequence });
  },
});

export const reservedMetadata = createRule({
  id: 'openshift/reserved-metadata',
  kinds: [DEPLOYMENT_CONFIG],
  severity: 'warning',
  consequence: 'The value never reaches what is deployed, so a selector that asks for it matches nothing.',
  remedy: 'Use another key.',
  docs: {
    summary: 'A DeploymentConfig sets no label or annotation that its controller overwrites',
    why: "The controller writes the labels `deployment` and `deploymentconfig` and three `openshift.io/` annotations on every pod, and marks of its own on each ReplicationController and deployer pod. Setting `deploymentconfig` to the object's own name changes nothing, and passes.",
    example: { head: deploymentConfig(TEMPLATE.replace('{app: cart}', '{app: cart, deployment: cart}')) },
  },
  check({ object, id }, report) {
    for (const [path, key, value] of RESERVED) {
      const field = object.at(path).get(key);
      if (!field.present || (value === 'name' && (field.string === id.name || object.at('metadata.name').unknown)))
        continue;
      report(field, `is ${field.shown}, but OpenShift overwrites it with ${VALUES[value]}`);
    }
  },
});
