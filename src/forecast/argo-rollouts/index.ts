import type { Forecaster } from '../forecaster.js';

export const argoRolloutsForecasters: readonly Forecaster[] = [];
