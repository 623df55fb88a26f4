import type { Rule } from '../rule.js';
import { authorAnnotation, servingAnnotation, unreadableBookkeeping } from './annotations.js';
import { autoscaling, misplacedAutoscaling } from './autoscaling.js';
import { container, environment } from './containers.js';
import { featureFlag, unsupportedField } from './fields.js';
import { concurrency, timeout } from './limits.js';
import { reservedMetadata, revisionName } from './metadata.js';
import { autoscalerSpec, build, domainMapping } from './object-references.js';
import { refusedPod } from './pod.js';
import { port } from './ports.js';
import { probe } from './probes.js';
import { missingTarget } from './references.js';
import { routeConflict } from './route-conflict.js';
import { apiVersion, ignoredField } from './schema.js';
import { serviceMode } from './service-mode.js';
import { traffic } from './traffic.js';
import { immutableAutoscaler, immutableRevision, revisionNameKept } from './updates.js';
import { volume, volumeMount } from './volumes.js';

export const knativeRules: readonly Rule[] = [
  apiVersion,
  ignoredField,
  unsupportedField,
  featureFlag,
  immutableRevision,
  revisionNameKept,
  immutableAutoscaler,
  revisionName,
  reservedMetadata,
  servingAnnotation,
  authorAnnotation,
  unreadableBookkeeping,
  autoscaling,
  misplacedAutoscaling,
  container,
  environment,
  port,
  probe,
  volume,
  volumeMount,
  concurrency,
  timeout,
  refusedPod,
  traffic,
  missingTarget,
  routeConflict,
  serviceMode,
  build,
  autoscalerSpec,
  domainMapping,
];
