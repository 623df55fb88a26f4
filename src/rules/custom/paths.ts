import { EVERY, parsePathPattern, type PathPattern } from '../../formats/path-pattern.js';
import { didYouMean } from '../../formats/wording.js';
import type { FieldPath } from '../../manifest/field.js';
import { shapeOf } from '../../schema/compiled.js';
import { namesKind } from '../../config/kinds.js';
import { builtInApis } from '../../schema/kubernetes/apis.js';
import { childShape, type Shape } from '../../schema/shape.js';
import type { Source } from './source.js';

/** Reads the path at a place in the rule. Where the rule names only built-in kinds, one of them must have the path. */
export function readPath(source: Source, place: FieldPath, text: string): PathPattern {
  const pattern = parsePathPattern(text);
  if (!pattern)
    source.refuse(place, "must be a path such as spec.containers[*].image or metadata.labels['example.com/team']");
  const apis = source.setting.kinds.map((kind) => builtInApis().filter((api) => namesKind([kind], api)));
  const mistakes = apis.flat().flatMap(({ type }) => (type ? [mistakeIn(pattern, shapeOf(type))] : []));
  if (apis.every((ofKind) => ofKind.length > 0) && mistakes[0] && mistakes.every(Boolean))
    source.refuse(place, mistakes[0]);
  return pattern;
}

/** Why no object of this shape can have the path. */
export function mistakeIn([step, ...rest]: PathPattern, shape: Shape | undefined): string | undefined {
  if (step === undefined || !shape?.type) return undefined;
  if (shape.type === 'array') {
    return typeof step === 'string'
      ? `needs [*] before "${step}", which is a field of a list's items`
      : mistakeIn(rest, shape.items);
  }
  if (shape.type !== 'object' || typeof step === 'number') return 'goes into a value that has no such parts';
  if (step === EVERY) return undefined;
  const child = childShape(shape, step);
  if (child || !shape.properties || shape['x-kubernetes-preserve-unknown-fields']) return mistakeIn(rest, child);
  const meant = didYouMean(step, Object.keys(shape.properties));
  return `names "${step}", which is not a field there${meant ? `; did you mean "${meant}"?` : ''}`;
}
