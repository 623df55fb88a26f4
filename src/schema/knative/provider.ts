import type { CreateProvider } from '../kind-schema.js';

export const knativeProvider: CreateProvider = () => () => Promise.resolve(undefined);
