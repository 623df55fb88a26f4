import type { Forecaster } from '../forecaster.js';

export const openshiftForecasters: readonly Forecaster[] = [];
