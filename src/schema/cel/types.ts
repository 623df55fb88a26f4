import type { Structural } from '../crd/structural.js';

export interface Type {
  /** `string`, `list`, `quantity`, …; `dyn`; `open` where nothing has settled it yet; or a parameter, `A` or `B`. */
  name: string;
  /** Of a list, a map or an optional. */
  parameters: readonly Type[];
  /** Of an `object`. Objects from two places in a schema are never of one type. */
  schema?: Structural;
}

export function typeNamed(name: string, ...parameters: Type[]): Type {
  return { name, parameters };
}

export const BOOL = typeNamed('bool');
export const DYN = typeNamed('dyn');
export const INT = typeNamed('int');
export const OPEN = typeNamed('open');
export const STRING = typeNamed('string');

const NEVER_NULL = ['bool', 'bytes', 'double', 'int', 'list', 'map', 'string', 'type', 'uint'];

export function isDynamic({ name }: Type): boolean {
  return name === 'dyn' || name === 'open';
}

/** The type of a list's items or an optional's content (0), or of a map's keys (0) or values (1). */
export function parameterOf(type: Type, index = 0): Type {
  return type.parameters[index] ?? DYN;
}

/** The type that holds values of both, if there is one. */
export function join(a: Type, b: Type): Type | undefined {
  if (a.name === 'open' || b.name === 'dyn') return b;
  if (b.name === 'open' || a.name === 'dyn') return a;
  if (a.name === 'null' && !NEVER_NULL.includes(b.name)) return b;
  if (b.name === 'null' && !NEVER_NULL.includes(a.name)) return a;
  if (a.name !== b.name || a.schema !== b.schema) return undefined;
  const parameters = a.parameters.map((parameter, index) => join(parameter, parameterOf(b, index)));
  return parameters.every((parameter) => parameter !== undefined) ? { ...a, parameters } : undefined;
}

/** The result of a function for these arguments, or undefined if it does not take them. */
export function resultFor(wanted: readonly Type[], result: Type, given: readonly Type[]): Type | undefined {
  const bound = new Map<string, Type>();
  const takes = (parameter: Type, argument: Type): boolean => {
    if (isParameter(parameter)) {
      const joined = join(bound.get(parameter.name) ?? OPEN, argument);
      if (joined) bound.set(parameter.name, joined);
      return joined !== undefined;
    }
    if (isDynamic(argument)) return parameter.parameters.every((inner) => takes(inner, argument));
    if (parameter.name !== argument.name) return join(parameter, argument) !== undefined;
    return parameter.parameters.every((inner, index) => takes(inner, parameterOf(argument, index)));
  };
  const filled = (type: Type): Type =>
    isParameter(type) ? (bound.get(type.name) ?? OPEN) : typeNamed(type.name, ...type.parameters.map(filled));
  const fits = wanted.length === given.length && wanted.every((type, index) => takes(type, given[index] ?? DYN));
  return fits ? filled(result) : undefined;
}

export function isParameter({ name }: Type): boolean {
  return name.length === 1;
}

/** Reads types such as `list<A>, map<string, int>`. */
export function parseTypes(text: string): Type[] {
  const tokens = text.match(/\w+|[<>]/g) ?? [];
  const read = (): Type[] => {
    const types: Type[] = [];
    for (let token = tokens.shift(); token !== undefined && token !== '>'; token = tokens.shift()) {
      types.push(token === '<' ? typeNamed(types.pop()?.name ?? '', ...read()) : typeNamed(token));
    }
    return types;
  };
  return read();
}

export function describeType({ name, parameters }: Type): string {
  if (name === 'open') return 'dyn';
  return parameters.length > 0 ? `${name}(${parameters.map(describeType).join(', ')})` : name;
}
