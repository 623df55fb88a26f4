import type { CreateProvider } from '../kind-schema.js';

export const argoRolloutsProvider: CreateProvider = () => () => Promise.resolve(undefined);
