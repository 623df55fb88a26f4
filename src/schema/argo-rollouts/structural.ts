// Turns the notation into the schema that the CRD of one release holds.
import type { Release } from '../../formats/release.js';
import { shapeOf } from '../compiled.js';
import type { Structural } from '../crd/structural.js';
import { livesIn, type TypeShape } from '../type-shape.js';
import { builtWith } from './kinds.js';
import { labelsAndAnnotations, type ArgoShape } from './notation.js';
import { hasUniqueKeys, isFreeForm, requiredIn } from './pod-types.js';

const FREE_FORM: Structural = { 'x-kubernetes-preserve-unknown-fields': true };

export class CrdRelease {
  private readonly builtIns = new Map<string, Structural>();
  /** Earlier CRDs checked little and differed much. Rules ask for the few fields that they required. */
  private readonly strict: boolean;

  constructor(private readonly release: Release) {
    this.strict = release.atLeast('1.0');
  }

  render(notation: ArgoShape): Structural {
    const { $ref, properties, items, additionalProperties, ...rest } = this.current(notation);
    if ($ref) return this.builtIn(shapeOf($ref), '');
    const schema: Structural = rest;
    if (items) schema.items = this.render(items);
    if (additionalProperties) schema.additionalProperties = this.render(additionalProperties);
    if (properties) {
      const fields = Object.entries(properties).filter(([, field]) => livesIn(field, this.release));
      schema.properties = Object.fromEntries(fields.map(([name, field]) => [name, this.render(field)]));
      if (this.strict)
        schema.required = fields.filter(([, field]) => this.current(field).mandatory).map(([name]) => name);
    }
    return schema;
  }

  private current(notation: ArgoShape): ArgoShape {
    return notation.before && !this.release.atLeast(notation.before[0]) ? notation.before[1] : notation;
  }

  /** `within` is the type that holds it. */
  private builtIn(shape: TypeShape, within: string): Structural {
    const { $ref: type = '', properties, items, additionalProperties } = shape;
    if (shape.format === 'quantity') return { 'x-kubernetes-int-or-string': true };
    if (type === 'meta.v1.ObjectMeta') return this.strict ? this.render(labelsAndAnnotations) : FREE_FORM;
    if (properties) return this.struct(type, properties, within, shape['x-kubernetes-map-type']);
    return {
      type: shape.type,
      format: shape.format,
      'x-kubernetes-int-or-string': shape['x-kubernetes-int-or-string'],
      items: items && this.builtIn(items, within),
      additionalProperties:
        typeof additionalProperties === 'object' ? this.builtIn(additionalProperties, within) : undefined,
    };
  }

  private struct(
    type: string,
    fields: Record<string, TypeShape>,
    within: string,
    mapType: Structural['x-kubernetes-map-type'],
  ): Structural {
    const key = `${type} ${within}`;
    const known = this.builtIns.get(key);
    if (known) return known;
    const properties: Record<string, Structural> = {};
    const required = requiredIn(type, this.release);
    for (const [name, field] of Object.entries(fields)) {
      if (!livesIn(field, builtWith(this.release))) continue;
      const schema = isFreeForm(type, name, within) ? FREE_FORM : this.builtIn(field, type);
      // A zero that the OpenAPI gives to a required field is no default of the CRD.
      const fallback = typeof field.default === 'string' && !required.includes(name) ? field.default : undefined;
      const keyed = schema !== FREE_FORM && hasUniqueKeys(name, this.release);
      properties[name] = {
        ...schema,
        ...(fallback !== undefined && { default: fallback }),
        ...(keyed && {
          'x-kubernetes-list-type': field['x-kubernetes-list-type'],
          'x-kubernetes-list-map-keys': field['x-kubernetes-list-map-keys'],
        }),
      };
    }
    const struct: Structural = {
      type: 'object',
      properties,
      required: this.strict ? required : [],
      'x-kubernetes-map-type': mapType,
    };
    this.builtIns.set(key, struct);
    return struct;
  }
}
