import type { Rule } from '../../rule.js';
import { annotations, labels } from './metadata/labels.js';
import { finalizers, ownerReferences, serverMetadata } from './metadata/lifecycle.js';
import { name, namespace } from './metadata/name.js';

export const resourceRules: readonly Rule[] = [
  name,
  namespace,
  labels,
  annotations,
  finalizers,
  ownerReferences,
  serverMetadata,
];
