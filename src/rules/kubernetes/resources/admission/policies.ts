import { cIdentifier, dns1035Label, dnsSubdomain, qualifiedName, type NameFormat } from '../../../../formats/names.js';
import type { Field } from '../../../../manifest/field.js';
import { exactlyOne, hasFormat, oneOf, required, unique } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { requiredFormat, requiredOneOf, uniqueBy } from '../../common/expect.js';
import { checkLabelSelector } from '../../common/selectors.js';
import { example } from '../example.js';
import { atMostBytes, cappedItems } from '../expect.js';
import { checkCondition, checkExpression, loadCel } from '../expression.js';
import { inAnyCase, parseApiVersion, pathSegment } from '../formats.js';
import { ADMISSION, checkMatch, checkMatchConditions, REQUEST_VARIABLES } from './matching.js';

const CEL_WORDS =
  /^(?:true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;

const variableName: NameFormat = {
  test: (text) => cIdentifier.test(text) && !CEL_WORDS.test(text),
  expects: `${cIdentifier.expects}, and not a word that CEL reserves`,
};

const apiVersion: NameFormat = {
  test(text) {
    const { group, version = '' } = parseApiVersion(text) ?? {};
    return dns1035Label.test(version) && (!group || dnsSubdomain.test(group));
  },
  expects: 'a version, or a group and a version, such as example.com/v1',
};

const oneLine: NameFormat = {
  test: (text) => text.trim() !== '' && !/[\r\n]/.test(text.trim()),
  expects: 'one line of text',
};

export const admissionPolicy = createRule({
  id: 'kubernetes/admission-policy',
  kinds: [`${ADMISSION}/ValidatingAdmissionPolicy`],
  remedy: 'Correct the policy.',
  docs: {
    summary: 'A ValidatingAdmissionPolicy matches some resources, and validates or annotates them.',
    why: 'It needs a resource rule, and a validation or an audit annotation. A message is one line, and a variable is named by a CEL identifier. Expressions are checked for their syntax and variables, but not for their types.',
    example: {
      head: example(
        `${ADMISSION}/v1 ValidatingAdmissionPolicy`,
        'replicas',
        '\nspec:\n  validations:\n    - expression: object.spec.replicas <= 5',
      ),
    },
  },
  prepare: loadCel,
  check({ object }, report) {
    const spec = object.get('spec');
    const [parameters, validations] = [spec.get('paramKind'), spec.get('validations')];
    const variables = [...REQUEST_VARIABLES, 'authorizer', ...(parameters.present ? ['params'] : [])];
    oneOf(spec.get('failurePolicy'), report, ['Fail', 'Ignore']);
    if (parameters.present) {
      requiredFormat(parameters.get('apiVersion'), report, apiVersion);
      requiredFormat(parameters.get('kind'), report, inAnyCase(dns1035Label));
    }
    required(spec.at('matchConstraints.resourceRules'), report);
    checkMatch(spec.get('matchConstraints'), report);
    checkMatchConditions(spec.get('matchConditions'), variables, report);
    for (const variable of spec.get('variables').items) {
      requiredFormat(variable.get('name'), report, variableName);
      checkExpression(variable.get('expression'), variables, report);
      variables.push(`variables.${variable.get('name').string}`);
    }
    if (validations.empty && spec.get('auditAnnotations').empty) {
      report(validations, 'needs an item, unless there are auditAnnotations');
    }
    for (const validation of validations.items) checkValidation(validation, variables, report);
    checkAuditAnnotations(spec.get('auditAnnotations'), variables, report);
  },
});

function checkValidation(validation: Field, variables: readonly string[], report: Report): void {
  const messageExpression = validation.get('messageExpression');
  checkCondition(validation.get('expression'), variables, report);
  if (messageExpression.present) checkExpression(messageExpression, variables, report);
  hasFormat(validation.get('message'), report, oneLine);
  oneOf(validation.get('reason'), report, ['Forbidden', 'Invalid', 'RequestEntityTooLarge']);
}

function checkAuditAnnotations(annotations: Field, variables: readonly string[], report: Report): void {
  const key: NameFormat = {
    test: (text) => !text.includes('/') && qualifiedName.test(text),
    expects: 'up to 63 letters, digits, "-", "_" and ".", starting and ending with a letter or digit',
  };
  uniqueBy(annotations.items, 'key', report);
  for (const annotation of cappedItems(annotations, report, 20)) {
    const value = annotation.get('valueExpression');
    requiredFormat(annotation.get('key'), report, key);
    checkExpression(value, variables, report);
    atMostBytes(value, report, 5 * 1024, Buffer.byteLength(value.string.trim()));
  }
}

export const admissionPolicyBinding = createRule({
  id: 'kubernetes/admission-policy-binding',
  kinds: [`${ADMISSION}/ValidatingAdmissionPolicyBinding`],
  remedy: 'Correct the binding.',
  docs: {
    summary: 'A ValidatingAdmissionPolicyBinding names its policy and its actions.',
    why: '`Deny` and `Warn` exclude each other. Parameters are found by name or by selector, and the binding says what happens when there are none.',
    example: {
      head: example(
        `${ADMISSION}/v1 ValidatingAdmissionPolicyBinding`,
        'replicas',
        '\nspec:\n  policyName: replicas\n  validationActions: [Deny, Warn]',
      ),
    },
  },
  check({ object }, report) {
    const spec = object.get('spec');
    const [actions, parameters] = [spec.get('validationActions'), spec.get('paramRef')];
    requiredFormat(spec.get('policyName'), report, dnsSubdomain);
    checkMatch(spec.get('matchResources'), report);
    required(actions, report);
    unique(actions.items, report);
    for (const action of actions.items) oneOf(action, report, ['Deny', 'Warn', 'Audit']);
    if (['Deny', 'Warn'].every((name) => actions.items.some((action) => action.value === name))) {
      report(actions, 'must not hold both Deny and Warn');
    }
    if (!parameters.present) return;
    exactlyOne(parameters, report, ['name', 'selector']);
    hasFormat(parameters.get('name'), report, pathSegment);
    checkLabelSelector(parameters.get('selector'), report);
    requiredOneOf(parameters.get('parameterNotFoundAction'), report, ['Allow', 'Deny']);
  },
});
