import { conversions } from './conversions.js';
import { formats } from './formats.js';
import { lists } from './lists.js';
import { network } from './network.js';
import { operators } from './operators.js';
import { optionals } from './optionals.js';
import { overloadOf, type Overload } from './overload.js';
import { patterns } from './patterns.js';
import { quantities } from './quantities.js';
import { semvers } from './semvers.js';
import { strings } from './strings.js';
import { times } from './times.js';
import { urls } from './urls.js';

const DEFINITIONS = [
  operators,
  conversions,
  optionals,
  strings,
  patterns,
  lists,
  times,
  quantities,
  network,
  urls,
  formats,
  semvers,
].flat();

const byName = new Map<string, Overload[]>();

export function overloadsOf(name: string): Overload[] {
  let overloads = byName.get(name);
  if (!overloads) byName.set(name, (overloads = DEFINITIONS.filter(([own]) => own === name).map(overloadOf)));
  return overloads;
}

export function functionNames(): string[] {
  return [...new Set(DEFINITIONS.map(([name]) => name))];
}
