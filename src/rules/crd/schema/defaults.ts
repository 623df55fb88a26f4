import { search } from '../../../formats/pattern.js';
import type { Field } from '../../../manifest/field.js';
import { visitPruned } from '../../../schema/crd/decode.js';
import { NOT_CHECKED } from '../../../schema/crd/keywords.js';
import { Place } from '../../../schema/crd/place.js';
import { Validator } from '../../../schema/crd/validate.js';
import { runValidations, TRANSITION_RULE } from '../../../schema/crd/validations.js';
import type { Change, Report } from '../../rule.js';
import { checkEmbedded } from '../embedded.js';
import { nodesOf, type SchemaNode } from './nodes.js';

export function checkDefaults(version: Field, report: Report, { releases }: Change): void {
  const tools = { release: releases.kubernetes, search };
  for (const node of nodesOf(version)) {
    const { schema } = node;
    if (schema.default === undefined || ancestry(node).some(({ via }) => via === 'additionalProperties')) continue;
    const field = node.field.get('default');
    if (!ancestry(node).some(isMetadata)) {
      visitPruned(field, schema, { unknown: (member) => report(member, 'is not a field of the schema') });
    }
    checkEmbedded(field, schema, report);
    const { faults, ruled } = new Validator(tools).visit(new Place(schema.default, schema, undefined));
    if (faults.length === 0) faults.push(...runValidations(ruled, tools));
    if (faults.length === 0 && ruled.length > 0) {
      // The default must also pass as an update of itself.
      const updated = new Validator(tools).visit(new Place(schema.default, schema, schema.default));
      faults.push(...runValidations(updated.ruled, tools).filter(({ rule }) => rule === TRANSITION_RULE));
    }
    for (const { rule, path, what } of faults) report(field.at(path), what, { notChecked: rule === NOT_CHECKED });
  }
}

function ancestry(node: SchemaNode): SchemaNode[] {
  return node.parent ? [node, ...ancestry(node.parent)] : [node];
}

function isMetadata({ field, parent }: SchemaNode): boolean {
  return field.key === 'metadata' && parent?.schema['x-kubernetes-embedded-resource'] === true;
}
