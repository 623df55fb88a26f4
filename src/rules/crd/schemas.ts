// The rules for a CRD's schemas. Their checks need CEL and RE2, so they are loaded only for a CRD.
import { sameJson } from '../../manifest/json.js';
import { CRD } from '../../schema/crd/structural.js';
import { createRule, type Rule } from '../rule.js';
import { exampleDefinition, exampleRule } from './example.js';
import type * as Checks from './schema/index.js';

let checks: typeof Checks | undefined;

function schemaRule(name: keyof typeof Checks, rule: Pick<Rule, 'id' | 'remedy' | 'docs'>): Rule {
  return createRule({
    ...rule,
    kinds: [CRD],
    prepare: async () => void (checks ??= await import('./schema/index.js')),
    check(change, report) {
      const before = change.old?.at('spec.versions').items ?? [];
      for (const version of change.object.at('spec.versions').items) {
        // The cluster already has a version that the update leaves as it is.
        const kept = before.some(({ value }) => sameJson(value, version.value));
        if (!kept && version.at('schema.openAPIV3Schema').present) checks?.[name](version, report, change);
      }
    },
  });
}

export const structuralSchema = schemaRule('checkStructure', {
  id: 'crd/structural-schema',
  remedy: 'Correct the schema.',
  docs: {
    summary: 'The schema of a CRD is structural, and uses only what Kubernetes supports.',
    why: 'Every field and item has a type, and `allOf`, `anyOf`, `oneOf` and `not` only narrow what is declared outside them. `$ref`, `uniqueItems`, `patternProperties` and the like are refused. Patterns are in RE2 syntax, which has no look-ahead. A keyed list names scalar keys that are required or have a default.',
    example: { head: exampleDefinition('size: { minimum: 1 }') },
  },
});

export const invalidDefault = schemaRule('checkDefaults', {
  id: 'crd/invalid-default',
  remedy: 'Give a default that the schema accepts, or none.',
  docs: {
    summary: 'A default in a CRD is valid by its own schema.',
    why: 'The default is checked as it is written, without the defaults of its own fields, against every keyword and CEL rule at and below it. It may hold no unknown field.',
    example: { head: exampleDefinition('size: { type: integer, minimum: 1, default: 0 }') },
  },
});

export const invalidRule = schemaRule('checkValidations', {
  id: 'crd/invalid-rule',
  remedy: 'Correct the rule.',
  docs: {
    summary: 'The CEL rules of a CRD compile, and fit the cost budget.',
    why: "A rule is typed by its place in the schema and must give a boolean. `oldSelf` cannot be used inside a list that has no keys. A new rule may use only the functions that the release before the cluster's had. The server estimates a rule's cost from the largest value that the schema allows; preapply's estimate is never higher, so it may miss a rule that is too costly.",
    example: { head: exampleDefinition(exampleRule('size', 'integer', "self != 'none'")) },
  },
});
