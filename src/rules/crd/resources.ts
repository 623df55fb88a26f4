// These rules document the faults that a custom resource's schema finds.
import { createRule } from '../rule.js';
import { exampleResource, exampleRule, withDefinition } from './example.js';

export const requiredField = createRule({
  id: 'crd/required-field',
  kinds: [],
  remedy: 'Add the field.',
  docs: {
    summary: 'A custom resource has the fields that its CRD requires.',
    why: 'A field with a default counts as present. A null counts as absent, unless the object is applied server-side.',
    example: {
      head: exampleResource('backup: {}'),
      files: withDefinition(
        'backup:\n  type: object\n  required: [schedule]\n  properties:\n    schedule: { type: string }',
      ),
    },
  },
});

export const invalidValue = createRule({
  id: 'crd/invalid-value',
  kinds: [],
  remedy: 'Use a value that the CRD allows.',
  docs: {
    summary: 'The values of a custom resource keep to the limits in its CRD.',
    why: 'This covers `enum`, `pattern`, `format`, bounds on numbers, lengths and counts, and `allOf`, `anyOf`, `oneOf` and `not`. From Kubernetes 1.30, an update may keep an invalid value that it does not change, so that is a warning.',
    example: { head: exampleResource('size: 0'), files: withDefinition('size: { type: integer, minimum: 1 }') },
  },
});

export const duplicateItem = createRule({
  id: 'crd/duplicate-item',
  kinds: [],
  remedy: 'Remove one of the two items, or make them differ.',
  docs: {
    summary: 'The items of a set, and the keys of a keyed list, are unique.',
    why: 'A CRD declares such lists with `x-kubernetes-list-type`. Keys are compared after defaults.',
    example: {
      head: exampleResource('zones: [a, b, a]'),
      files: {
        ...withDefinition('zones:\n  type: array\n  x-kubernetes-list-type: set\n  items: { type: string }'),
        '.preapply.yaml': 'apply: client-side\n',
      },
    },
  },
});

export const validationRule = createRule({
  id: 'crd/validation-rule',
  kinds: [],
  remedy: 'Change the object so that the rule holds.',
  docs: {
    summary: 'A custom resource meets the CEL rules of its CRD.',
    why: 'The rules in `x-kubernetes-validations` see the object after defaults. One that fails, as on reading a field that is not set, refuses the object too. A rule that cannot be evaluated offline is listed as not checked.',
    example: {
      head: exampleResource('size: 4'),
      files: withDefinition(exampleRule('size', 'integer', 'self % 2 == 1')),
    },
  },
});

export const transitionRule = createRule({
  id: 'crd/transition-rule',
  kinds: [],
  consequence: 'The API server refuses the update, so the sync will fail.',
  remedy: 'Keep the old value, or give the object a new name so that it is created afresh.',
  docs: {
    summary: 'An update of a custom resource meets the CEL rules that read `oldSelf`.',
    why: 'This is how a CRD declares a field immutable. The base stands in for the live object, with its defaults, so leaving a field to its default and then setting another value is a change. Unless it sets `optionalOldSelf`, a rule runs only where both objects have the field.',
    example: {
      base: exampleResource('engine: postgres'),
      head: exampleResource('engine: mysql'),
      files: withDefinition(exampleRule('engine', 'string', 'self == oldSelf')),
    },
  },
});

export const versionNotServed = createRule({
  id: 'crd/version-not-served',
  kinds: [],
  consequence: 'The API server does not know this version, so the sync will fail.',
  remedy: 'Serve the version in the CRD.',
  docs: {
    summary: 'A custom resource uses a version that its CRD serves.',
    why: 'The version must be in `spec.versions` of the CRD, with `served: true`.',
    example: { head: exampleResource('size: 1', 'v1beta1'), files: withDefinition() },
  },
});

export const deprecatedVersion = createRule({
  id: 'crd/deprecated-version',
  kinds: [],
  severity: 'warning',
  consequence: 'It is accepted now, and will not be once the CRD drops the version.',
  remedy: 'Move the object to a newer version.',
  docs: {
    summary: 'A custom resource avoids a version that its CRD marks as deprecated.',
    why: 'The API server gives the same warning on every request.',
    example: { head: exampleResource('size: 1'), files: withDefinition(undefined, 'deprecated: true') },
  },
});
