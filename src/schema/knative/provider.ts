import { lazy } from '../../collections.js';
import { isUnknown } from '../../manifest/unknown.js';
import type { CreateProvider, SchemaAnswer } from '../kind-schema.js';
import { knativeKind } from './knative-kind.js';
import { findSettings } from './stated-settings.js';
import { notServed, SERVED } from './versions.js';

export const knativeProvider: CreateProvider = ({ comparison, config }) => {
  const settings = lazy(() => findSettings(comparison.head, config));
  const answers = new Map<string, SchemaAnswer>();
  return async ({ manifest: { id }, releases }) => {
    if (!SERVED.has(id.groupKind) || isUnknown(id.version)) return undefined;
    const key = `${id.groupKind} ${id.version} ${String(releases.knative)}`;
    if (!answers.has(key)) {
      const fault = notServed(id, releases.knative);
      answers.set(key, fault ? { faults: [fault] } : { schema: knativeKind(id, releases, await settings()) });
    }
    return answers.get(key);
  };
};
