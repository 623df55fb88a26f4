import { Field, type FieldPath } from '../../manifest/field.js';
import { isObject, type JsonObject } from '../../manifest/json.js';
import { isUnknown } from '../../manifest/unknown.js';
import { fluxSetting } from '../delivery/flux.js';
import { withVariables } from '../flux/substitute.js';
import { withEdits } from '../kustomize/edits.js';
import { decrypted, isCiphertext, isEncrypted, withUnknownVariables, withUnknownVaultValues } from '../placeholders.js';
import type { SourceFault } from '../scope.js';
import type { Finishing } from './build.js';

/** Why the owner cannot send an object. `what` follows the field's path in a sentence. */
export interface Flaw extends Pick<SourceFault, 'rule' | 'severity'> {
  path: FieldPath;
  what: string;
}

/** Decrypts, substitutes and fills in the namespace. Gives no object where even its kind is encrypted. */
export function finish(built: JsonObject, settings: Finishing): { object?: JsonObject; flaws: Flaw[] } {
  const { variables, namespace, refusesEncrypted, commonMetadata } = settings;
  const flaws: Flaw[] = [];
  const root = new Field(built);
  if (refusesEncrypted && built.kind === 'Secret' && isEncrypted(built)) {
    const what = 'marks it as encrypted, but its Flux Kustomization sets no spec.decryption';
    if (!fluxSetting(root.get('metadata'), 'decrypt', 'disabled')) {
      flaws.push({ rule: 'source/not-decrypted', severity: 'error', path: ['sops'], what });
    }
  }
  const text = JSON.stringify(built);
  let object = built.kind === 'Secret' || isCiphertext(text) || isEncrypted(built) ? decrypted(built) : built;
  if (isUnknown(object.kind) || isUnknown(object.apiVersion)) return { flaws };
  if (text.includes('<')) object = withUnknownVaultValues(object);
  if (variables === 'unknown') object = withUnknownVariables(object);
  else if (variables && text.includes('$') && !fluxSetting(root.get('metadata'), 'substitute', 'disabled')) {
    object = withVariables(object, variables, flaws);
  }
  if (namespace && isObject(object.metadata) && !object.metadata.namespace) {
    object = { ...object, metadata: { ...object.metadata, namespace } };
  }
  if (commonMetadata && isObject(object.metadata)) {
    object = { ...object, metadata: withEdits(object.metadata, commonMetadata) };
  }
  return { object, flaws };
}
