import type { CreateProvider } from '../kind-schema.js';

export const kubernetesProvider: CreateProvider = () => () => Promise.resolve(undefined);
