import { EVERY, type PathPattern } from '../../formats/path-pattern.js';
import type { Field } from '../../manifest/field.js';
import type { ObjectId } from '../../manifest/manifest.js';
import { differences } from '../../schema/compare.js';
import { shapeAt, type Shape } from '../../schema/shape.js';
import { reportChanges } from '../changes.js';
import { mistakeIn, readPath } from './paths.js';
import type { Check, Source } from './source.js';

export function immutableCheck(source: Source): Check {
  const { immutable = [], kinds, name } = source.setting;
  if (immutable.length === 0) source.refuse(['immutable'], 'must name a path');
  const paths = immutable.map((text, index) => ({ text, pattern: readPath(source, ['immutable', index], text) }));
  return ({ id, old, object, schema: { shape } }, report) => {
    if (!old) return;
    for (const { text, pattern } of paths) {
      const pairs = matches(asStored(pattern, id), old, object, shape);
      // With several kinds, a path may be meant for only some of them.
      const isIdle = kinds.length === 1 && !pairs.flat().some(({ present }) => present);
      const mistake = isIdle ? mistakeIn(pattern, shape) : undefined;
      if (mistake)
        report(object, `was not compared at ${text}: that path of the rule ${name} ${mistake}`, { notChecked: true });
      for (const [before, after] of pairs) {
        reportChanges(differences(before, after, shape), report);
      }
    }
  };
}

/** The server moves a Secret's `stringData` into its `data`. */
function asStored(pattern: PathPattern, { group, kind }: ObjectId): PathPattern {
  return group === '' && kind === 'Secret' && pattern[0] === 'stringData' ? pattern.with(0, 'data') : pattern;
}

function matches([step, ...rest]: PathPattern, before: Field, after: Field, shape: Shape): [Field, Field][] {
  if (step === undefined) return [[before, after]];
  const pairs: [Field, Field][] =
    step === EVERY ? onBothSides(before, after, shape) : [[before.get(step), after.get(step)]];
  return pairs.flatMap(([a, b]) => matches(rest, a, b, shape));
}

/** Adding or removing an item changes none of the others. */
function onBothSides(before: Field, after: Field, root: Shape): [Field, Field][] {
  const keys = shapeAt(root, after.path)?.['x-kubernetes-list-map-keys'] ?? ['name'];
  const [olds, news] = [before, after].map((holder) => [...holder.items, ...holder.entries]) as [Field[], Field[]];
  const byKeys = (item: Field) => JSON.stringify(keys.map((key) => item.get(key).value));
  const isKeyed =
    Array.isArray(after.value) && [olds, news].every((items) => new Set(items.map(byKeys)).size === items.length);
  const identify = isKeyed ? byKeys : (child: Field) => child.name;
  const earlier = new Map(olds.map((child) => [identify(child), child]));
  return news.flatMap((child) => {
    const old = earlier.get(identify(child));
    return old ? [[old, child] satisfies [Field, Field]] : [];
  });
}
