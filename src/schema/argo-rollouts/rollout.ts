import { argsFrom, dryRun, experimentAnalyses, fieldRef, measurementRetention, templateRefs } from './analysis.js';
import {
  anyObject,
  boolean,
  int32,
  intOrString,
  kind,
  labelsAndAnnotations,
  list,
  map,
  object,
  podTemplate,
  required,
  selector,
  since,
  string,
  time,
  until,
} from './notation.js';
import { trafficRouting } from './traffic-routing.js';

const args = argsFrom({ fieldRef, podTemplateHashValue: string });

const analysis = {
  templates: since('0.8', templateRefs),
  templateName: until('0.10', string),
  clusterScope: until('0.10', boolean),
  args,
  dryRun,
  measurementRetention,
  analysisRunMetadata: since('1.6', labelsAndAnnotations),
};

const antiAffinity = since(
  '0.8',
  object({
    preferredDuringSchedulingIgnoredDuringExecution: object({ weight: required(int32) }),
    requiredDuringSchedulingIgnoredDuringExecution: { type: 'object' },
  }),
);

const experiment = object({
  templates: required(
    list(
      object({
        name: required(string),
        specRef: required(string),
        replicas: int32,
        metadata: labelsAndAnnotations,
        selector,
        weight: since('1.1', int32),
        service: since('1.5', object({ name: string })),
      }),
    ),
  ),
  duration: string,
  analyses: experimentAnalyses(args),
  analysisRunMetadata: since('1.7', labelsAndAnnotations),
  dryRun: since('1.7', dryRun),
  scaleDownDelaySeconds: since('1.9', int32),
});

const stringMatch = object({ exact: string, prefix: string, regex: string });

const step = object({
  setWeight: int32,
  pause: object({ duration: { ...intOrString, before: ['0.8', int32] } }),
  analysis: since('0.6', object(analysis)),
  experiment: since('0.6', experiment),
  setCanaryScale: since('0.10', object({ weight: int32, replicas: int32, matchTrafficWeight: boolean })),
  setHeaderRoute: since(
    '1.3',
    object({ name: string, match: list(object({ headerName: required(string), headerValue: required(stringMatch) })) }),
  ),
  setMirrorRoute: since(
    '1.3',
    object({
      name: required(string),
      percentage: int32,
      match: list(object({ method: stringMatch, path: stringMatch, headers: map(stringMatch) })),
    }),
  ),
  plugin: since('1.8', object({ name: required(string), config: anyObject })),
});

const canary = object({
  steps: list(step),
  maxSurge: intOrString,
  maxUnavailable: intOrString,
  canaryService: since('0.4', string),
  stableService: since('0.7', string),
  analysis: since('0.6', object({ ...analysis, startingStep: int32 })),
  trafficRouting: since('0.7', trafficRouting),
  antiAffinity,
  canaryMetadata: since('0.10', labelsAndAnnotations),
  stableMetadata: since('0.10', labelsAndAnnotations),
  scaleDownDelaySeconds: since('1.0', int32),
  scaleDownDelayRevisionLimit: since('1.0', int32),
  abortScaleDownDelaySeconds: since('1.1', int32),
  dynamicStableScale: since('1.1', boolean),
  pingPong: since('1.2', object({ pingService: required(string), pongService: required(string) })),
  minPodsPerReplicaSet: since('1.4', int32),
  replicaProgressThreshold: since('1.9', object({ type: required(string), value: required(int32) })),
});

const blueGreen = object({
  activeService: required(string),
  previewService: string,
  previewReplicaCount: int32,
  autoPromotionEnabled: boolean,
  autoPromotionSeconds: int32,
  scaleDownDelaySeconds: int32,
  scaleDownDelayRevisionLimit: since('0.5', int32),
  antiAffinity,
  prePromotionAnalysis: since('0.8', object(analysis)),
  postPromotionAnalysis: since('0.8', object(analysis)),
  activeMetadata: since('1.0', labelsAndAnnotations),
  previewMetadata: since('1.0', labelsAndAnnotations),
  maxUnavailable: since('1.0', intOrString),
  abortScaleDownDelaySeconds: since('1.1', int32),
});

export const rollout = kind(
  object({
    replicas: int32,
    selector,
    template: podTemplate,
    workloadRef: since(
      '1.0',
      object({ apiVersion: string, kind: string, name: string, scaleDown: since('1.7', string) }),
    ),
    strategy: object({ canary, blueGreen }),
    minReadySeconds: int32,
    revisionHistoryLimit: int32,
    paused: boolean,
    progressDeadlineSeconds: int32,
    progressDeadlineAbort: since('1.1', boolean),
    restartAt: since('0.8', time),
    rollbackWindow: since('1.4', object({ revisions: int32 })),
    analysis: since('1.1', object({ successfulRunHistoryLimit: int32, unsuccessfulRunHistoryLimit: int32 })),
  }),
  { status: true },
);
