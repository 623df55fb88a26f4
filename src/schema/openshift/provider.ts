import type { CreateProvider } from '../kind-schema.js';

export const openshiftProvider: CreateProvider = () => () => Promise.resolve(undefined);
