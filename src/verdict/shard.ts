import { groupBy } from '../collections.js';
import type { Comparison } from '../git/tree.js';
import { validShard, type Shard } from '../options.js';
import type { Scope } from '../sources/scope.js';

/**
 * The scopes of one shard. Scopes that share a touched input stay together, since a fault there is one finding. The
 * choice depends only on their names, so a scope keeps its shard, and its comments, from one push to the next.
 */
export function scopesOfShard(scopes: readonly Scope[], shard: Shard, { audit, changed }: Comparison): Scope[] {
  const { index, count } = validShard(shard);
  const leaders = new Map<string, string>();
  const leaderOf = (id: string): string => {
    let leader = id;
    for (let next = leaders.get(leader); next !== undefined; next = leaders.get(leader)) leader = next;
    return leader;
  };
  const uses = scopes.flatMap(({ id, inputs }) =>
    inputs.filter((file) => audit || changed.has(file)).map((file) => ({ id, file })),
  );
  for (const users of groupBy(uses, ({ file }) => file).values()) {
    const [first, ...others] = [...new Set(users.map(({ id }) => leaderOf(id)))].sort();
    for (const other of others) leaders.set(other, first!);
  }
  return scopes.filter(({ id }) => hash(leaderOf(id)) % count === index - 1);
}

/** FNV-1a, with the high bits folded in because small counts read only the low ones. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) value = Math.imul(value ^ text.charCodeAt(i), 0x01000193);
  return (value ^ (value >>> 16)) >>> 0;
}
