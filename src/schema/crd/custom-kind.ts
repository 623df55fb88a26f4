import type { Releases } from '../../formats/release.js';
import { Field } from '../../manifest/field.js';
import { isObject, type JsonObject } from '../../manifest/json.js';
import { shapeOf } from '../compiled.js';
import { WRONG_TYPE, wrongType } from '../faults.js';
import type { KindSchema, SchemaFault } from '../kind-schema.js';
import { normalise } from '../normalise.js';
import { decodingFaults, fillDefaults, OBJECT_META, visitPruned } from './decode.js';
import { brokenKeyword, hasType, type Tools } from './keywords.js';
import { Place } from './place.js';
import { uses, type Structural } from './structural.js';
import { REQUIRED_FIELD, Validator } from './validate.js';

/** One version of a custom resource. */
export interface CustomVersion {
  schema: Structural;
  namespaced: boolean;
  /** Whether `status` is a subresource, so that the server takes none from a manifest. */
  status: boolean;
  /** The scale subresource's `specReplicasPath`. */
  replicas?: string;
  /** The cluster may know more fields than the schema does, so none is pruned. */
  partial?: boolean;
}

const REPLICAS: Structural = { type: 'integer', minimum: 0, maximum: 2 ** 31 - 1 };
const NO_DEFAULTS = [] as const;

export async function customKind(version: CustomVersion, releases: Releases): Promise<KindSchema> {
  const { namespaced, status, replicas } = version;
  const root: Structural = { ...version.schema, 'x-kubernetes-embedded-resource': true };
  const [patterns, cel] = await Promise.all([
    uses(root, 'pattern') ? import('../../formats/pattern.js') : undefined,
    uses(root, 'x-kubernetes-validations') ? import('./validations.js') : undefined,
  ]);
  const tools: Tools = { release: releases.kubernetes, search: patterns?.search };
  const [text, metadata] = [{ type: 'string' }, shapeOf(OBJECT_META)];
  const validate = (object: JsonObject, live?: JsonObject) => new Validator(tools).visit(new Place(object, root, live));
  return {
    shape: { ...version.schema, properties: { ...root.properties, apiVersion: text, kind: text, metadata } },
    namespaced,
    custom: true,
    checkWritten(written) {
      const faults = decodingFaults(new Field(written), root, releases);
      if (!status || !written.status) return faults;
      // Server-side apply reads the status, before the server drops it.
      const mistyped = validate({ status: written.status }).faults.filter(
        ({ rule, path }) => rule === WRONG_TYPE && refusedBySsa(new Field(written).at(path)),
      );
      return [...faults, ...mistyped.map((fault): SchemaFault => ({ ...fault, mode: 'server-side' }))];
    },
    applyDefaults(object, live, mode) {
      const context = { root: object, live, release: releases.kubernetes };
      visitPruned(new Field(object), root, {
        unknown: ({ parent, name }) => version.partial || delete (parent?.value as JsonObject)[name],
        metadata: ({ value }) => isObject(value) && normalise(value, metadata, NO_DEFAULTS, context),
      });
      // Nulls go when a request is decoded, which is not how the result of a server-side merge arrives.
      fillDefaults(object, root, mode !== 'server-side');
      if (status && 'status' in object) delete object.status;
    },
    checkStored(stored, live) {
      const { faults, errors, duplicates, ruled } = validate(stored, live);
      // The server passes over duplicates for as long as the live object has any.
      if (duplicates.length > 0 && !(live && validate(live).duplicates.length > 0)) faults.push(...duplicates);
      if (replicas && errors.length === 0)
        faults.push(...checkReplicas(new Field(stored).at(replicas.slice(1)), tools));
      // A rule would stumble over an absent or mistyped value, and only repeat the fault.
      const readable = !errors.some(({ rule }) => rule === WRONG_TYPE || rule === REQUIRED_FIELD);
      return cel && readable ? [...faults, ...cel.runValidations(ruled, tools)] : faults;
    },
  };
}

/** It takes null anywhere, and any number for an integer. */
function refusedBySsa({ present, number }: Field): boolean {
  return present && (number === undefined || Number.isInteger(number));
}

function checkReplicas(field: Field, tools: Tools): SchemaFault[] {
  if (!field.present || field.unknown) return [];
  const fault = hasType(field.value, REPLICAS) ? brokenKeyword(field, REPLICAS, tools) : wrongType(field, REPLICAS);
  return fault ? [fault] : [];
}
