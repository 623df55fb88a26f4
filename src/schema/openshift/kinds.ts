import { nameFormat } from '../../formats/names.js';

export const DEPLOYMENT_CONFIG = 'apps.openshift.io/DeploymentConfig';
export const ROUTE = 'route.openshift.io/Route';
export const BUILD_CONFIG = 'build.openshift.io/BuildConfig';
export const IMAGE_STREAM = 'image.openshift.io/ImageStream';

export const streamName = nameFormat(
  /^[a-z0-9]+(?:[._-][a-z0-9]+)*$/,
  Infinity,
  'runs of lower-case letters and digits, joined by one ".", "_" or "-"',
);
