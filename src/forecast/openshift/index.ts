import type { Forecaster } from '../forecaster.js';
import { deploymentConfigForecaster } from './deployment-config.js';

export const openshiftForecasters: readonly Forecaster[] = [deploymentConfigForecaster];
