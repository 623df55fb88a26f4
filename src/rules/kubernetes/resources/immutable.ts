import type { ImmutableFields } from '../common/immutable.js';

export const resourceImmutableFields: readonly ImmutableFields[] = [];
