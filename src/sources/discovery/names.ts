import { groupBy } from '../../collections.js';
import { withoutMarks } from '../../manifest/unknown.js';
import { targetOf, type Match } from './match.js';
import { ancestorsOf } from './target.js';

/** Gives each scope its id. Owners of one name, in several clusters, are told apart by the scope that they start from. */
export function namer(all: readonly Match[]): (match: Match) => string {
  const namesakes = groupBy(all, (match) => targetOf(match).name);
  const given = new Map<string, number>();
  return (match) => {
    const target = targetOf(match);
    const top = ancestorsOf(target).at(-1) ?? target;
    const isShared = (namesakes.get(target.name)?.length ?? 0) > 1 && target.owner;
    const id = withoutMarks(isShared ? `${target.name} (${top.owner ? top.build.directory : top.name})` : target.name);
    const count = (given.get(id) ?? 0) + 1;
    given.set(id, count);
    return count > 1 ? `${id} #${count}` : id;
  };
}
