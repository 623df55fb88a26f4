import { ruleTable } from '../../../support/check.js';
import { maker, specMaker } from './objects.js';

const V1 = 'admissionregistration.k8s.io/v1';
const rule = { operations: ['CREATE'], apiGroups: [''], apiVersions: ['v1'], resources: ['pods'] };
const hook = {
  name: 'check.example.com',
  sideEffects: 'None',
  admissionReviewVersions: ['v1'],
  clientConfig: { url: 'https://127.0.0.1/' },
};
const webhook = (fields) => maker(`${V1} ValidatingWebhookConfiguration`)({ webhooks: [{ ...hook, ...fields }] });
const matching = (...resources) => webhook({ rules: [{ ...rule, resources }] });
const policy = specMaker(`${V1} ValidatingAdmissionPolicy`, {
  matchConstraints: { resourceRules: [rule] },
  validations: [{ expression: 'true' }],
});
const validating = (expression, spec) => policy({ validations: [{ expression }], ...spec });
const variables = [{ name: 'size', expression: 'size(object.spec.containers)' }];
const policyBinding = specMaker(`${V1} ValidatingAdmissionPolicyBinding`, {
  policyName: 'cart',
  validationActions: ['Audit'],
});

ruleTable('kubernetes/webhook', {
  valid: { 'overlaps in which the wildcard comes last': { head: matching('pods', 'pods/exec', 'pods/*', '*') } },
  invalid: {
    'a subresource after its wildcard': {
      head: matching('pods/*', 'pods/exec'),
      path: 'webhooks[0].rules[0].resources[1]',
    },
    'a resource after the wildcard': { head: matching('*', 'pods') },
    'a query in the URL': {
      head: webhook({ clientConfig: { url: 'https://127.0.0.1/?a=b' } }),
      path: 'webhooks[0].clientConfig.url',
    },
    'only unknown review versions': { head: webhook({ admissionReviewVersions: ['v2'] }) },
    'a condition of no known type': {
      head: webhook({ matchConditions: [{ name: 'a', expression: 'object.spec.hostNetwork' }] }),
    },
  },
});

ruleTable('kubernetes/admission-policy', {
  valid: {
    'names that macros bind': {
      head: validating('object.metadata.labels.all(k, v, k != v) && object.?a.optMap(x, x.b).hasValue()'),
    },
    'libraries and types': {
      head: validating(
        "sets.contains([1], [1]) && type(object.a) == string && authorizer.path('/').check('get').allowed()",
      ),
    },
    'its variables': { head: validating('variables.size < 3', { variables }) },
    'its parameters': {
      head: validating('params.data.on == "y"', { paramKind: { apiVersion: 'v1', kind: 'ConfigMap' } }),
    },
  },
  invalid: {
    'its variables in a match condition': {
      head: policy({ variables, matchConditions: [{ name: 'a', expression: 'variables.size < 3' }] }),
    },
    'the reason Unauthorized': { head: policy({ validations: [{ expression: 'true', reason: 'Unauthorized' }] }) },
    'broken syntax': { head: validating('object.spec.replicas <='), path: 'spec.validations[0].expression' },
    'a misspelt variable': { head: validating('variables.sise < 3', { variables }), message: 'reads variables.sise' },
    'a variable that comes later': {
      head: policy({ variables: [{ name: 'a', expression: 'variables.size' }, ...variables] }),
    },
    'parameters that it does not declare': { head: validating('params.data.on == "y"'), message: 'reads params' },
    'a field of no known type': { head: validating('object.spec.hostNetwork'), message: 'bool' },
    'a reserved word as a variable': { head: policy({ variables: [{ name: 'namespace', expression: '1' }] }) },
    'a message of two lines': { head: policy({ validations: [{ expression: 'true', message: 'a\nb' }] }) },
  },
});

ruleTable('kubernetes/admission-policy-binding', {
  valid: {
    'parameters by selector': { head: policyBinding({ paramRef: { selector: {}, parameterNotFoundAction: 'Allow' } }) },
  },
  invalid: {
    'no action for missing parameters': {
      head: policyBinding({ paramRef: { name: 'limits' } }),
      path: 'spec.paramRef.parameterNotFoundAction',
    },
  },
});
