// What the OpenShift API server fills in and converts on the way to storage. An update is merged with the result.
import { Field } from '../../manifest/field.js';
import { clone, isObject, type Json, type JsonObject } from '../../manifest/json.js';
import type { Defaulter, Defaults } from '../defaults.js';
import { BUILD_CONFIG, DEPLOYMENT_CONFIG } from './kinds.js';

const TIMEOUT_SECONDS = 600;
const DEADLINE_SECONDS = 21600;

/** The member of `strategy`, and of `source`, that each `type` stands for, in the order in which the server picks. */
export const BUILD_STRATEGIES = {
  sourceStrategy: 'Source',
  dockerStrategy: 'Docker',
  customStrategy: 'Custom',
  jenkinsPipelineStrategy: 'JenkinsPipeline',
};
const BUILD_SOURCES = { git: 'Git', binary: 'Binary', dockerfile: 'Dockerfile', images: 'Image' };

const OLD_TRIGGER_TYPES = new Map<Json | undefined, string>([
  ['github', 'GitHub'],
  ['generic', 'Generic'],
  ['imageChange', 'ImageChange'],
]);

const deploymentConfigSpec: Defaulter = (spec) => {
  const field = new Field(spec);
  spec.triggers ??= [{ type: 'ConfigChange' }];
  const labels = field.at('template.metadata.labels');
  if (field.get('selector').empty && labels.present) spec.selector = clone(labels.value);
};

const deploymentStrategy: Defaulter = (strategy, context) => {
  strategy.type ??= 'Rolling';
  strategy.activeDeadlineSeconds ??= DEADLINE_SECONDS;
  if (strategy.type === 'Rolling' && !strategy.rollingParams) rollingParams((strategy.rollingParams = {}), context);
  if (strategy.type === 'Recreate') strategy.recreateParams ??= { timeoutSeconds: TIMEOUT_SECONDS };
};

const rollingParams: Defaulter = (params) => {
  params.intervalSeconds ??= 1;
  params.updatePeriodSeconds ??= 1;
  params.timeoutSeconds ??= TIMEOUT_SECONDS;
  const beside = (other: Json | undefined) => (other === undefined || other === 0 || other === '0%' ? '25%' : 0);
  const { maxSurge, maxUnavailable } = params;
  params.maxSurge ??= beside(maxUnavailable);
  params.maxUnavailable ??= beside(maxSurge);
};

const hookContainer: Defaulter = (hook, { root }) => {
  const [only, second] = new Field(root).at('spec.template.spec.containers').items;
  if (only?.get('name').string && !second) hook.containerName ??= only.get('name').string;
};

const imageChangeParams: Defaulter = ({ from }) => {
  if (!isObject(from)) return;
  if (from.kind === 'ImageStream' || from.kind === 'ImageRepository') {
    if (new Field(from).get('name').string.includes(':')) from.kind = 'ImageStreamTag';
    else pointAtLatest(from);
  }
  from.kind ??= 'ImageStreamTag';
};

const builderImage: Defaulter = ({ from }) => {
  if (!isObject(from)) return;
  if (from.kind === 'ImageStream') pointAtLatest(from);
  from.kind ??= 'ImageStreamTag';
};

function pointAtLatest(reference: JsonObject): void {
  reference.name = `${new Field(reference).get('name').string}:latest`;
  reference.kind = 'ImageStreamTag';
}

/** The server keeps no `type`: it tells it from the content on each read. */
function setTypeFromContent(union: JsonObject, types: Record<string, string>): void {
  union.type = Object.entries(types).find(([member]) => union[member] !== undefined)?.[1] ?? 'None';
}

/** A default that only a create gets. */
function onCreate(defaults: JsonObject): Defaulter {
  return ({ spec }, { live }) => {
    if (!live && isObject(spec)) for (const [key, value] of Object.entries(defaults)) spec[key] ??= value;
  };
}

export const openshiftDefaults: Defaults = {
  byType: {
    'openshift.v1.DeploymentConfigSpec': deploymentConfigSpec,
    'openshift.v1.DeploymentStrategy': deploymentStrategy,
    'openshift.v1.RollingParams': rollingParams,
    'openshift.v1.RecreateParams': (params) => (params.timeoutSeconds ??= TIMEOUT_SECONDS),
    'openshift.v1.ExecNewPodHook': hookContainer,
    'openshift.v1.TagImageHook': hookContainer,
    'openshift.v1.ImageChangeParams': imageChangeParams,

    'openshift.v1.RouteSpec'(spec, { live }) {
      spec.wildcardPolicy ??= 'None';
      const liveHost = new Field(live).at('spec.host');
      if (liveHost.present) spec.host ??= liveHost.value;
    },
    'openshift.v1.RouteTarget'(target) {
      target.kind ??= 'Service';
      target.weight ??= 100;
    },
    'openshift.v1.RouteTLS'(tls) {
      const { termination } = tls;
      if (termination === 'Edge' || termination === 'Passthrough' || termination === 'Reencrypt') {
        tls.termination = termination.toLowerCase();
      } else if (tls.destinationCACertificate === undefined) tls.termination ??= 'edge';
    },

    'openshift.v1.BuildConfigSpec': (spec) => (spec.runPolicy ??= 'Serial'),
    'openshift.v1.BuildTrigger'(trigger) {
      // In this order: the old spelling `imageChange` gets no default.
      if (trigger.type === 'ImageChange') trigger.imageChange ??= {};
      if (OLD_TRIGGER_TYPES.has(trigger.type)) trigger.type = OLD_TRIGGER_TYPES.get(trigger.type);
    },
    'openshift.v1.BuildSource'(source) {
      if (source.type === 'Binary') source.binary ??= {};
      setTypeFromContent(source, BUILD_SOURCES);
    },
    'openshift.v1.BuildStrategy'(strategy) {
      if (strategy.type === 'Docker') strategy.dockerStrategy ??= {};
      setTypeFromContent(strategy, BUILD_STRATEGIES);
    },
    'openshift.v1.SourceStrategy': builderImage,
    'openshift.v1.DockerStrategy': builderImage,
    'openshift.v1.CustomStrategy': builderImage,
    'openshift.v1.BuildOutput'({ to }) {
      if (isObject(to) && (to.kind === undefined || to.kind === 'ImageStream')) pointAtLatest(to);
    },

    'openshift.v1.ReferencePolicy': (policy) => (policy.type ??= 'Source'),
  },
  byKind: {
    [DEPLOYMENT_CONFIG]: onCreate({ revisionHistoryLimit: 10 }),
    [BUILD_CONFIG]: onCreate({ successfulBuildsHistoryLimit: 5, failedBuildsHistoryLimit: 5 }),
  },
};
