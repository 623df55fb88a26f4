import type { Forecaster } from '../forecaster.js';

export const knativeForecasters: readonly Forecaster[] = [];
