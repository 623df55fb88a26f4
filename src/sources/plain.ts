import { groupBy } from '../collections.js';
import { directoryOf } from '../git/listed-tree.js';
import type { Comparison } from '../git/tree.js';
import { identify, type Manifest } from '../manifest/manifest.js';
import { isYamlOrJson } from '../manifest/file-names.js';
import { isUnknown, unknown } from '../manifest/unknown.js';
import { deliveryUnder } from './delivery/index.js';
import { NO_OWNER } from './delivery/policy.js';
import { directoryScope } from './directory.js';
import {
  decrypted,
  mapStrings,
  mayHoldPlaceholders,
  withUnknownVariables,
  withUnknownVaultValues,
} from './placeholders.js';
import type { Scope } from './scope.js';
import { holdsAction, isNamedAsTemplate } from './templates.js';

/** One scope for each directory of the touched files, which nothing is known to apply. */
export function plainScopes(
  comparison: Comparison,
  touched: readonly string[],
  isPlain: (file: string) => boolean,
  substituted = true,
): Scope[] {
  return [...groupBy(touched.filter(isYamlOrJson), directoryOf)].map(([directory, files]) =>
    directoryScope(comparison, {
      id: directory || '.',
      directory,
      why: 'a directory of manifests',
      touched: files,
      members: () => comparison.head.filesIn(directory).filter((file) => isYamlOrJson(file) && isPlain(file)),
      prepare: (manifest) => withUnknowns(manifest, substituted),
      isTemplate: (file, text) => isNamedAsTemplate(file) && holdsAction(text),
      deliveryOf: (before, after) => deliveryUnder(NO_OWNER, before, after),
    }),
  );
}

function withUnknowns(manifest: Manifest, substituted: boolean): Manifest | undefined {
  const isTemplate = isNamedAsTemplate(manifest.file);
  if (!isTemplate && !mayHoldPlaceholders(manifest.object)) return manifest;
  let object = withUnknownVaultValues(decrypted(manifest.object));
  if (substituted) object = withUnknownVariables(object);
  if (isTemplate) object = mapStrings(object, markAction, markAction);
  return isUnknown(object.kind) || isUnknown(object.apiVersion)
    ? undefined
    : { ...manifest, object, id: identify(object) };
}

function markAction(text: string): string {
  return holdsAction(text) ? unknown(text) : text;
}
