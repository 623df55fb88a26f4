// Some packages ship only compiled ajv validators. This gets the schema back, by asking a validator about odd values.
import type { ErrorObject, ValidateFunction } from 'ajv';
import type { Json } from '../../src/manifest/json.js';
import type { Structural } from '../../src/schema/crd/structural.js';

export const OPEN: Structural = { 'x-kubernetes-preserve-unknown-fields': true };
const OF_NO_TYPE = Symbol();
const ANY_KEY = 'any-key';
/** Deeper than any real schema, so only a type that holds itself gets here. */
const DEEPEST = 24;

/** The validator's errors about one place, when that place holds the value. */
type Ask = (value: unknown) => ErrorObject[];

/** `skipped` are members of the root. */
export function recoverSchema(validate: ValidateFunction, skipped: readonly string[]): Structural {
  function recover(path: (string | 0)[]): Structural {
    const pointer = path.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
    const ask: Ask = (value) => {
      validate(path.reduceRight((inner, key) => (key === 0 ? [inner] : { [key]: inner }), value));
      return (validate.errors ?? []).filter(({ instancePath }) => instancePath === pointer);
    };
    const errors = ask(OF_NO_TYPE);
    const [type, other] = new Set(paramsOf<string | string[]>(errors, 'type', 'type').flat());
    if (type === undefined || other !== undefined || path.length > DEEPEST) return OPEN;
    if (type === 'array') return { type, items: recover([...path, 0]) };
    if (type !== 'object') return { type, ...limitsOf(ask, type === 'string') };

    const names = namesRead(ask).filter((name) => path.length > 0 || !skipped.includes(name));
    if (names.length === 0) return { type, additionalProperties: recover([...path, ANY_KEY]) };
    const alternatives = ask({}).some(({ keyword }) => /^(?:oneOf|anyOf|not)$/.test(keyword));
    const required = alternatives ? [] : paramsOf<string>(ask({}), 'required', 'missingProperty');
    const properties = Object.fromEntries(names.map((name) => [name, recover([...path, name])]));
    return { type, properties, ...(required.length > 0 && { required }) };
  }
  return recover([]);
}

function namesRead(ask: Ask): string[] {
  const names = new Set<string>();
  ask(new Proxy({}, { get: (_, name) => void (typeof name === 'string' && names.add(name)) }));
  return [...names].sort();
}

function limitsOf(ask: Ask, isText: boolean): Structural {
  const errors = (isText ? ['', '\n \0'.repeat(2000)] : [-(2 ** 53), 2 ** 53]).flatMap(ask);
  const [choices] = paramsOf<Json[]>(errors, 'enum', 'allowedValues');
  if (choices) return { enum: choices.filter((choice) => choice !== null) };
  const limits = ['minimum', 'maximum', 'minLength', 'maxLength'].map((name) => [
    name,
    paramsOf(errors, name, 'limit')[0],
  ]);
  return { ...(Object.fromEntries(limits) as Structural), pattern: paramsOf<string>(errors, 'pattern', 'pattern')[0] };
}

function paramsOf<T>(errors: readonly ErrorObject[], keyword: string, name: string): T[] {
  return errors.filter((error) => error.keyword === keyword).map(({ params }) => params[name] as T);
}
