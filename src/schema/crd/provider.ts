import type { CreateProvider } from '../kind-schema.js';

export const crdProvider: CreateProvider = () => () => Promise.resolve(undefined);
