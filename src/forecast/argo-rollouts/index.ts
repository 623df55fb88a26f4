import type { Forecaster } from '../forecaster.js';
import { referredWorkloadForecaster, rolloutForecaster } from './rollout.js';

export const argoRolloutsForecasters: readonly Forecaster[] = [rolloutForecaster, referredWorkloadForecaster];
