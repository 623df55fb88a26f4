import type { Rule } from '../rule.js';
import { conversion } from './conversion.js';
import { embeddedResource } from './embedded.js';
import { immutableDefinition, names } from './names.js';
import * as resources from './resources.js';
import * as schemas from './schemas.js';
import { droppedVersion, versions } from './versions.js';

export const crdRules: readonly Rule[] = [
  ...Object.values(resources),
  embeddedResource,
  names,
  immutableDefinition,
  versions,
  droppedVersion,
  conversion,
  ...Object.values(schemas),
];
