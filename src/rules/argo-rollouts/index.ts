import type { Rule } from '../rule.js';
import { analysisFieldRefs } from './analysis/arguments.js';
import { analysisMetrics } from './analysis/metrics.js';
import { rolloutAnalyses } from './analysis/rollout-analyses.js';
import { experimentRun, experimentSpec } from './experiment.js';
import { ignoredField } from './ignored-field.js';
import { rolloutIngresses } from './references/ingresses.js';
import { virtualServices } from './references/istio.js';
import { ambassadorMappings, appMesh } from './references/meshes.js';
import { rolloutServices } from './references/services.js';
import { pingPong, trafficRouting } from './rollout/routing.js';
import { immutableSelector, rolloutSelector } from './rollout/selector.js';
import { rolloutSpec } from './rollout/spec.js';
import { canarySteps, routeSteps } from './rollout/steps.js';
import { blueGreenStrategy, canarySurge, rolloutStrategy } from './rollout/strategy.js';
import { rolloutTemplate, workloadReference } from './rollout/template.js';

export const argoRolloutsRules: readonly Rule[] = [
  rolloutSpec,
  rolloutSelector,
  immutableSelector,
  rolloutTemplate,
  workloadReference,
  rolloutStrategy,
  blueGreenStrategy,
  canarySurge,
  canarySteps,
  routeSteps,
  trafficRouting,
  pingPong,
  rolloutServices,
  rolloutIngresses,
  virtualServices,
  ambassadorMappings,
  appMesh,
  rolloutAnalyses,
  analysisFieldRefs,
  analysisMetrics,
  experimentSpec,
  experimentRun,
  ignoredField,
];
