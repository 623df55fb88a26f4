import type { Rule } from '../rule.js';
import { buildSource } from './build-config/source.js';
import { buildOutput, buildSpec } from './build-config/spec.js';
import { buildStrategy, customBuildRights } from './build-config/strategy.js';
import { buildTriggers } from './build-config/triggers.js';
import { nameTooLongToDeploy, reservedMetadata } from './deployment-config/generated-names.js';
import { deploymentConfigHooks } from './deployment-config/hooks.js';
import { deploymentConfigSpec, deploymentConfigTemplate } from './deployment-config/spec.js';
import { deploymentConfigDeadlines, deploymentConfigStrategy } from './deployment-config/strategy.js';
import { deploymentConfigTriggers } from './deployment-config/triggers.js';
import { imageStreamSource, imageStreamSpec } from './image-stream.js';
import { routeBackends, routePath } from './route/backends.js';
import { routeHeaders } from './route/headers.js';
import { routeHost, routeHostChange, routeWildcardPolicy } from './route/host.js';
import { routeExternalCertificate, routeTls } from './route/tls.js';

export const openshiftRules: readonly Rule[] = [
  deploymentConfigSpec,
  deploymentConfigTemplate,
  deploymentConfigTriggers,
  deploymentConfigStrategy,
  deploymentConfigDeadlines,
  deploymentConfigHooks,
  nameTooLongToDeploy,
  reservedMetadata,
  routeHost,
  routeWildcardPolicy,
  routeHostChange,
  routeBackends,
  routePath,
  routeTls,
  routeExternalCertificate,
  routeHeaders,
  buildSpec,
  buildSource,
  buildStrategy,
  buildOutput,
  buildTriggers,
  customBuildRights,
  imageStreamSpec,
  imageStreamSource,
];
