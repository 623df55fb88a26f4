import type { Forecaster } from '../forecaster.js';

export const kubernetesForecasters: readonly Forecaster[] = [];
