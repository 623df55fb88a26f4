import type { Defaults } from '../../defaults.js';

export const kubernetesDefaults: readonly Defaults[] = [];
