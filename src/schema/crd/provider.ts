import type { CreateProvider } from '../kind-schema.js';
import { repositoryProvider } from './repository.js';

export const crdProvider: CreateProvider = ({ comparison }) => repositoryProvider(comparison);
