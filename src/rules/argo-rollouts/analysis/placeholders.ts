import type { Field } from '../../../manifest/field.js';

const PLACEHOLDER = /\{\{(.*?)(\}\}|$)/gs;

/** The name of the argument that the inside of a `{{…}}` stands for. */
function argumentIn(inside: string): string | undefined {
  const trimmed = inside.trim();
  return trimmed.startsWith('args.') ? trimmed.slice('args.'.length) : undefined;
}

export function resolve(text: string, args: ReadonlyMap<string, string>): string {
  return text.replace(PLACEHOLDER, (_, inside: string) => args.get(argumentIn(inside) ?? '') ?? '');
}

/** The fields, at or under this one, with a `{{` that does not open `{{args.NAME}}` for one of `args`. */
export function unresolved(field: Field, args: ReadonlyMap<string, string>): Field[] {
  const fails = (text: string) =>
    text.includes('{{') &&
    [...text.matchAll(PLACEHOLDER)].some(([, inside = '', end]) => {
      const name = argumentIn(inside);
      return !end || name === undefined || !args.has(name);
    });
  if (fails(field.string) || fails(field.name)) return [field];
  return [...field.items, ...field.entries].flatMap((member) => unresolved(member, args));
}
