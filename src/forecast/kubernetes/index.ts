import type { Forecaster } from '../forecaster.js';
import { configuration } from './configuration.js';
import { daemonSet, deployment, replicaSet } from './controllers.js';
import { cronJob, job, pod } from './jobs.js';
import { statefulSet } from './stateful-set.js';

export const kubernetesForecasters: readonly Forecaster[] = [
  deployment,
  statefulSet,
  daemonSet,
  replicaSet,
  job,
  cronJob,
  pod,
  configuration,
];
