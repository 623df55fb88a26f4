import { listOf } from '../formats/wording.js';
import { formatPath, type Field } from '../manifest/field.js';
import { getOwn } from '../manifest/json.js';
import { childShape, shapeAt, type Shape } from './shape.js';

/** More candidates than this say nothing. */
const MOST_HOMES = 2;
/** How many keys below a misplaced field's holder its home is looked for, as from `spec` to `spec.template.spec`. */
const FARTHEST = 4;

/**
 * Where an unknown field would be known. It completes "It belongs …".
 * `root` is the shape of the value that lies `depth` keys into the field's path.
 */
export function homeOf({ name, parent: holder }: Field, root: Shape, depth: number): string | undefined {
  if (!holder) return undefined;
  const shapeOf = (field: Field) => shapeAt(root, field.path.slice(depth));
  const isHome = (field: Field) => getOwn(shapeOf(field)?.properties ?? {}, name) !== undefined;

  const outer = typeof holder.key === 'number' ? holder.parent?.parent : holder.parent;
  if (outer && outer.path.length >= depth && isHome(outer)) return `one level up, ${within([outer])}`;

  let level = [holder];
  for (let distance = 1; distance <= FARTHEST; distance++) {
    level = level.flatMap((field) => structsIn(field, shapeOf(field)));
    const candidates = level.filter(isHome);
    const written = candidates.filter((field) => field.present);
    const homes = written.length > 0 || distance > 1 ? written : candidates;
    if (homes.length > MOST_HOMES) return undefined;
    if (homes.length > 0) return `${distance === 1 ? 'one level' : 'further'} down, ${within(homes)}`;
    level = level.filter((field) => field.present);
  }
  return undefined;
}

/** A list stands for its first item. */
function structsIn(field: Field, shape: Shape | undefined): Field[] {
  const names = Object.keys(shape?.properties ?? {}).filter((name) => name !== 'status');
  return names.map((name) => (childShape(shape, name)?.items ? field.get(name).get(0) : field.get(name)));
}

function within(homes: readonly Field[]): string {
  const places = homes.map(({ path, key }) => {
    if (path.length === 0) return 'at the top of the manifest';
    return typeof key === 'number' ? `in an item of ${formatPath(path.slice(0, -1))}` : `in ${formatPath(path)}`;
  });
  return listOf(places, 'or');
}
