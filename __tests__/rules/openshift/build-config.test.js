import { ruleTable } from '../../support/check.js';
import { specMaker } from '../kubernetes/resources/objects.js';
import { clientSide, dockerImage, streamTag } from './objects.js';

const severity = 'warning';
const git = { uri: 'https://git.example.com/cart.git' };
const build = specMaker('build.openshift.io/v1 BuildConfig', { source: { git }, strategy: { dockerStrategy: {} } });
const fromSource = { sourceStrategy: { from: streamTag('nodejs:20') } };
const custom = { customStrategy: { from: dockerImage('builder') } };

ruleTable('openshift/build-spec', {
  valid: {
    'no history': { head: build({ successfulBuildsHistoryLimit: 0, failedBuildsHistoryLimit: 0 }) },
    'a script with arguments': { head: build({ postCommit: { script: 'make', args: ['test'] } }) },
    'a node selector with a blank value': { head: build({ nodeSelector: { 'example.com/builds': '' } }) },
  },
  invalid: {
    'a policy in lower case': { head: build({ runPolicy: 'serial' }), path: 'spec.runPolicy' },
    'a negative history': { head: build({ failedBuildsHistoryLimit: -1 }), path: 'spec.failedBuildsHistoryLimit' },
    'a deadline of 0': { head: build({ completionDeadlineSeconds: 0 }), path: 'spec.completionDeadlineSeconds' },
    'a script and a command': {
      head: build({ postCommit: { script: 'make', command: ['make'] } }),
      path: 'spec.postCommit.command',
    },
    'a malformed node selector': { head: build({ nodeSelector: { pool: 'a b' } }), path: 'spec.nodeSelector.pool' },
  },
});

const source = (fields, strategy = { dockerStrategy: {} }) => build({ source: { git, ...fields }, strategy });
const image = (fields) => ({ from: streamTag('tools:1'), as: ['tools'], ...fields });
const secretIn = (destinationDir) => ({ secrets: [{ secret: { name: 'npm' }, destinationDir }] });

ruleTable('openshift/build-source', {
  valid: {
    'an address in the style of scp': { head: source({ git: { uri: 'git@git.example.com:cart.git' } }) },
    'a proxy without a scheme': { head: source({ git: { ...git, httpProxy: '10.0.0.1:3128' } }) },
    'a directory that returns to the source': { head: source({ contextDir: 'a/../b' }) },
    'no input for a source build': { head: build({ source: {}, strategy: fromSource }) },
    'git and binary for a custom build': { head: source({ binary: {} }, custom) },
    'an absolute destination for a source build': { head: source(secretIn('/etc/npm'), fromSource) },
  },
  invalid: {
    'no input for a Docker build': { head: build({ source: {} }), path: 'spec.source' },
    'git beside the type Binary': { head: source({ type: 'Binary' }), message: 'together with git' },
    'a Jenkinsfile from nowhere': {
      head: build({ source: {}, strategy: { jenkinsPipelineStrategy: {} } }),
      path: 'spec.source.git',
    },
    'no address': { head: source({ git: {} }), path: 'spec.source.git.uri' },
    'a malformed address': {
      head: source({ git: { uri: 'https://git.example.com:port/cart' } }),
      path: 'spec.source.git.uri',
    },
    'a directory above the source': { head: source({ contextDir: 'a/../../b' }), path: 'spec.source.contextDir' },
    'a file in a directory': {
      head: build({ source: { binary: { asFile: 'lib/cart.jar' } } }),
      path: 'spec.source.binary.asFile',
    },
    'a Dockerfile that is too long': {
      head: source({ dockerfile: 'a'.repeat(60_001) }),
      path: 'spec.source.dockerfile',
    },
    'an absolute destination for a Docker build': {
      head: source(secretIn('/etc/npm')),
      path: 'spec.source.secrets[0].destinationDir',
    },
    'a Secret without a name': { head: source({ sourceSecret: {} }), path: 'spec.source.sourceSecret.name' },
    'an image that gives nothing': {
      head: source({ images: [image({ as: [] })] }),
      path: 'spec.source.images[0].paths',
    },
    'one alias twice': { head: source({ images: [image(), image()] }), path: 'spec.source.images[1].as[0]' },
    'a relative path in an image': {
      head: source({ images: [image({ paths: [{ sourcePath: 'bin', destinationDir: '.' }] })] }),
      path: 'spec.source.images[0].paths[0].sourcePath',
    },
  },
});

const withStrategy = (strategy) => build({ strategy });
const docker = (dockerStrategy) => withStrategy({ dockerStrategy });
const volume = (fields) =>
  docker({
    volumes: [
      {
        name: 'npm',
        source: { type: 'Secret', secret: { secretName: 'npm' } },
        mounts: [{ destinationPath: '/npm' }],
        ...fields,
      },
    ],
  });
const DOCKER = 'spec.strategy.dockerStrategy';

ruleTable('openshift/build-strategy', {
  valid: {
    'the type Docker alone': { head: withStrategy({ type: 'Docker' }) },
    'a type that the content overrules': { head: withStrategy({ type: 'Custom', ...fromSource }) },
    'a stream, which stands for its latest tag': { head: docker({ from: { kind: 'ImageStream', name: 'nodejs' } }) },
    'a volume': { head: volume() },
  },
  invalid: {
    'the type Source alone': { head: withStrategy({ type: 'Source' }), path: 'spec.strategy' },
    'two strategies': { head: withStrategy({ ...fromSource, ...custom }) },
    'the strategy that the type Docker left behind': {
      base: withStrategy({ type: 'Docker' }),
      head: withStrategy({ type: 'Source', ...fromSource }),
      config: clientSide,
      message: 'dockerStrategy to null',
    },
    'a source build without a builder': {
      head: withStrategy({ sourceStrategy: {} }),
      path: 'spec.strategy.sourceStrategy.from.name',
    },
    'a builder without a tag': { head: docker({ from: streamTag('nodejs') }), path: `${DOCKER}.from.name` },
    'a namespace for an image of a registry': {
      head: docker({ from: dockerImage('node', 'shop') }),
      path: `${DOCKER}.from.namespace`,
    },
    'an absolute Dockerfile': { head: docker({ dockerfilePath: '/Dockerfile' }), path: `${DOCKER}.dockerfilePath` },
    'an unknown optimisation': {
      head: docker({ imageOptimizationPolicy: 'Squash' }),
      path: `${DOCKER}.imageOptimizationPolicy`,
    },
    'a variable from a resource': {
      head: docker({ env: [{ name: 'CPU', valueFrom: { resourceFieldRef: { resource: 'limits.cpu' } } }] }),
      path: `${DOCKER}.env[0].valueFrom.resourceFieldRef`,
    },
    'a Jenkinsfile and its path': {
      head: withStrategy({ jenkinsPipelineStrategy: { jenkinsfile: 'node {}', jenkinsfilePath: 'ci' } }),
    },
    'a volume that is not mounted': { head: volume({ mounts: [] }), path: `${DOCKER}.volumes[0].mounts` },
    'a volume of another type than its source': {
      head: volume({ source: { type: 'Secret', configMap: { name: 'npm' } } }),
      path: `${DOCKER}.volumes[0].source.type`,
    },
  },
});

const output = (fields) => build({ output: fields });

ruleTable('openshift/build-output', {
  valid: {
    'a stream without a kind': { head: output({ to: { name: 'cart' } }) },
    'an image of a registry': { head: output({ to: dockerImage('registry.example.com/cart') }) },
  },
  invalid: {
    'an ImageStreamTag without a tag': { head: output({ to: streamTag('cart') }), path: 'spec.output.to.name' },
    'an image by its digest': {
      head: output({ to: { kind: 'ImageStreamImage', name: 'cart@sha256:0' } }),
      path: 'spec.output.to.kind',
    },
    'a malformed image': {
      head: output({ to: dockerImage('registry.example.com/Cart') }),
      path: 'spec.output.to.name',
    },
    'a Secret without a name': { head: output({ pushSecret: {} }), path: 'spec.output.pushSecret.name' },
    'one label twice': {
      head: output({ imageLabels: [{ name: 'team' }, { name: 'team' }] }),
      path: 'spec.output.imageLabels[1].name',
    },
  },
});

const triggered = (...triggers) => build({ strategy: fromSource, triggers });
const watching = (from) => ({ type: 'ImageChange', imageChange: { from } });

ruleTable('openshift/build-triggers', {
  valid: {
    'the builder and another tag': { head: triggered({ type: 'ImageChange' }, watching(streamTag('tools:1'))) },
    'an old spelling': {
      head: triggered({ type: 'generic', generic: { secretReference: { name: 'hook' }, allowEnv: true } }),
    },
  },
  invalid: {
    'a webhook without a secret': { head: triggered({ type: 'GitLab' }), path: 'spec.triggers[0].gitlab' },
    'variables from GitHub': {
      head: triggered({ type: 'GitHub', github: { secret: 'a', allowEnv: true } }),
      path: 'spec.triggers[0].github.allowEnv',
    },
    'an image of a registry': {
      head: triggered(watching(dockerImage('node'))),
      path: 'spec.triggers[0].imageChange.from.kind',
    },
    'the builder twice': { head: triggered(watching(), watching(streamTag('nodejs:20'))), path: 'spec.triggers[1]' },
    'an unknown type': { head: triggered({ type: 'Gitea' }), message: 'drops the trigger', severity },
    'nothing to watch': { head: build({ triggers: [watching()] }), message: 'drops the trigger', severity },
  },
});

ruleTable('openshift/custom-build-rights', {
  valid: {
    'a build that was custom already': {
      base: withStrategy(custom),
      head: build({ strategy: custom, runPolicy: 'Parallel' }),
    },
  },
  invalid: { 'a new custom build': { head: withStrategy(custom), message: 'builds/custom', severity } },
});
