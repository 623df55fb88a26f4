import {
  anyObject,
  boolean,
  builtIn,
  int32,
  int64,
  intOrString,
  kind,
  labelsAndAnnotations,
  list,
  map,
  object,
  optionalFrom,
  podTemplate,
  required,
  selector,
  since,
  string,
  strings,
  type ArgoShape,
} from './notation.js';

export const fieldRef = since('0.10', object({ fieldPath: required(string) }));
export const dryRun = since('1.2', list(object({ metricName: required(string) })));
export const measurementRetention = since(
  '1.2',
  list(object({ metricName: required(string), limit: required(int32) })),
);
export const templateRefs = list(object({ templateName: string, clusterScope: since('0.9', boolean) }));

export const argsFrom = (valueFrom: Record<string, ArgoShape>) =>
  list(object({ name: required(string), value: string, valueFrom: object(valueFrom) }));

export const experimentAnalyses = (args: ArgoShape) =>
  list(
    object({
      name: required(string),
      templateName: required(string),
      clusterScope: since('0.9', boolean),
      requiredForCompletion: boolean,
      args,
    }),
  );

const args = argsFrom({ fieldRef, secretKeyRef: object({ name: required(string), key: required(string) }) });
const headers = list(object({ key: required(string), value: required(string) }));
const query = { address: string, query: string };

const authentication = object({
  oauth2: since('1.7', object({ clientId: string, clientSecret: string, scopes: strings, tokenUrl: string })),
  sigv4: object({ profile: string, region: string, roleArn: string }),
});

const cloudWatch = object({
  interval: string,
  metricDataQueries: required(
    list(
      object({
        id: string,
        expression: string,
        label: string,
        period: intOrString,
        returnData: boolean,
        metricStat: object({
          metric: object({
            dimensions: list(object({ name: string, value: string })),
            metricName: string,
            namespace: string,
          }),
          period: intOrString,
          stat: string,
          unit: string,
        }),
      }),
    ),
  ),
});

const datadog = object({
  apiVersion: since('1.5', { ...string, enum: ['v1', 'v2'], default: 'v1' }),
  aggregator: since('1.7', {
    ...string,
    enum: ['avg', 'min', 'max', 'sum', 'last', 'percentile', 'mean', 'l2norm', 'area'],
  }),
  formula: since('1.7', string),
  interval: { ...string, default: '5m' },
  queries: since('1.7', map(string)),
  query: optionalFrom('1.7', string),
  requestTimeout: since('1.10', string),
  secretRef: since('1.8', object({ name: string, namespaced: boolean })),
});

const kayentaScope = required(
  object({
    scope: required(string),
    region: required(string),
    step: required(int64),
    start: optionalFrom('1.9', string),
    end: optionalFrom('1.9', string),
  }),
);

const kayenta = object({
  address: required(string),
  application: required(string),
  canaryConfigName: required(string),
  configurationAccountName: required(string),
  metricsAccountName: required(string),
  storageAccountName: required(string),
  lookback: since('1.9', boolean),
  scopes: required(list(object({ name: required(string), controlScope: kayentaScope, experimentScope: kayentaScope }))),
  threshold: required(object({ marginal: required(int64), pass: required(int64) })),
});

const provider = object({
  cloudWatch: since('1.1', cloudWatch),
  datadog: since('0.10', datadog),
  graphite: since('1.1', object(query)),
  influxdb: since('1.3', object({ profile: string, query: string })),
  job: object({ metadata: labelsAndAnnotations, spec: required(builtIn('batch.v1.JobSpec')) }),
  kayenta,
  newRelic: since('0.10', object({ profile: string, query: required(string), timeout: since('1.8', int64) })),
  plugin: since('1.5', anyObject),
  prometheus: object({
    ...query,
    authentication: since('1.6', authentication),
    headers: since('1.6', headers),
    insecure: since('1.6', boolean),
    timeout: since('1.6', int64),
    rangeQuery: since('1.8', object({ start: string, end: string, step: string })),
  }),
  skywalking: since('1.5', object({ ...query, interval: string })),
  wavefront: object(query),
  web: object({
    url: required(string),
    method: since('1.2', string),
    headers,
    body: since('1.2', string),
    jsonBody: since('1.4', anyObject),
    jsonPath: string,
    insecure: boolean,
    timeoutSeconds: int64,
    authentication: since('1.7', authentication),
  }),
});

const metric = object({
  name: required(string),
  provider: required(provider),
  interval: string,
  initialDelay: string,
  count: intOrString,
  successCondition: string,
  failureCondition: string,
  failureLimit: intOrString,
  inconclusiveLimit: intOrString,
  consecutiveErrorLimit: intOrString,
  consecutiveSuccessLimit: since('1.8', intOrString),
});

export const analysisTemplate = kind(
  object({
    metrics: optionalFrom('1.7', list(metric)),
    args,
    dryRun,
    measurementRetention,
    templates: since('1.7', templateRefs),
  }),
  { status: false },
);

export const experiment = kind(
  object({
    templates: required(
      list(
        object({
          name: required(string),
          selector: required(selector),
          template: required(podTemplate),
          replicas: int32,
          minReadySeconds: int32,
          service: since('1.1', object({ name: since('1.5', string) })),
        }),
      ),
    ),
    analyses: experimentAnalyses(args),
    analysisRunMetadata: since('1.7', labelsAndAnnotations),
    duration: string,
    progressDeadlineSeconds: int32,
    scaleDownDelaySeconds: since('1.1', int32),
    terminate: boolean,
    dryRun,
    measurementRetention,
  }),
  { status: true },
);
