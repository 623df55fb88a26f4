import { Field, type FieldPath } from '../manifest/field.js';
import { isObject, setOwn, type Json, type JsonObject } from '../manifest/json.js';
import { unknown } from '../manifest/unknown.js';

const CIPHERTEXT = 'ENC[AES256_GCM,';
/** A variable of Flux or envsubst. */
const VARIABLE = /\$\{[A-Za-z_]/;
const VAULT_PATH = 'avp.kubernetes.io/path';
const SIGN = /\$\{|<path:|ENC\[/;

/** A copy with every string replaced. `changeKey` does the same for the keys of maps. */
export function mapStrings(
  object: JsonObject,
  change: (text: string, path: FieldPath) => Json,
  changeKey?: (key: string, path: FieldPath) => string,
): JsonObject {
  const visit = (value: Json, path: FieldPath): Json => {
    if (typeof value === 'string') return change(value, path);
    if (Array.isArray(value)) return value.map((item, index) => visit(item, [...path, index]));
    if (!isObject(value)) return value;
    const copy: JsonObject = {};
    for (const [key, item = null] of Object.entries(value)) {
      setOwn(copy, changeKey?.(key, [...path, key]) ?? key, visit(item, [...path, key]));
    }
    return copy;
  };
  return visit(object, []) as JsonObject;
}

/** A quick look, so that most objects are never copied. */
export function mayHoldPlaceholders(value: Json | undefined): boolean {
  if (typeof value === 'string') return value.length > 3 && SIGN.test(value);
  if (Array.isArray(value)) return value.some(mayHoldPlaceholders);
  if (isObject(value))
    for (const key in value)
      if (mayHoldPlaceholders(value[key]) || key.includes('${') || key === VAULT_PATH) return true;
  return false;
}

export function isCiphertext(text: string): boolean {
  return text.includes(CIPHERTEXT);
}

export function isEncrypted(object: JsonObject): boolean {
  return isObject(object.sops) && object.sops.mac !== undefined;
}

/** The object as SOPS leaves it, with unknown values. A generated Secret holds its encrypted inputs in base64. */
export function decrypted(object: JsonObject): JsonObject {
  const secret = object.kind === 'Secret';
  const plain = mapStrings(object, (text, [section]) => {
    const written = secret && section === 'data' ? text + Buffer.from(text, 'base64').toString('latin1') : text;
    return isCiphertext(written) ? unknown(text) : text;
  });
  if (isEncrypted(object)) delete plain.sops;
  return plain;
}

/**
 * Where no owner is known, something outside the repository may fill in `${NAME}`. Scripts and commands are left as
 * they are: any text is valid there, and a change to one is a change whatever the variable holds.
 */
export function withUnknownVariables(object: JsonObject): JsonObject {
  const mark = (text: string, path: FieldPath) => {
    const isScript = text.includes('\n') || path.at(-2) === 'command' || path.at(-2) === 'args';
    return !isScript && VARIABLE.test(text) ? unknown(text) : text;
  };
  return mapStrings(object, mark, mark);
}

/** The Argo CD Vault plugin finds its placeholders by itself, so no Application need name it. */
export function withUnknownVaultValues(object: JsonObject): JsonObject {
  const hasOwnPath = new Field(object).at(['metadata', 'annotations', VAULT_PATH]).present;
  const placeholder = hasOwnPath ? /<[^<>]+>/ : /<path:[^\s#<]+#/;
  return mapStrings(object, (text) => (placeholder.test(text) ? unknown(text) : text));
}
