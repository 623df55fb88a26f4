import { ruleTable } from '../../support/check.js';
import { specMaker } from '../kubernetes/resources/objects.js';
import { clientSide, dockerImage, streamTag } from './objects.js';

const severity = 'warning';
const stream = specMaker('image.openshift.io/v1 ImageStream');
const tagged = (from, fields) => stream({ tags: [{ name: 'live', from, ...fields }] }, { namespace: 'shop' });
const repository = (dockerImageRepository) => stream({ dockerImageRepository });
const image = dockerImage('registry.example.com/cart:1');
const TAG = 'spec.tags[0]';

ruleTable('openshift/image-stream', {
  valid: {
    'an underscore in the name': { head: stream({}, { name: 'cart_builds' }) },
    'a repository behind a port': { head: repository('registry.example.com:5000/cart') },
    'a tag without a source': { head: tagged() },
    'a scheduled import': { head: tagged(image, { importPolicy: { scheduled: true } }) },
    'a bad tag that a later one replaces': {
      head: stream({
        tags: [
          { name: 'live', from: {} },
          { name: 'live', from: image },
        ],
      }),
      config: clientSide,
    },
  },
  invalid: {
    'a name that is too long with its namespace': {
      head: stream({}, { name: 'a'.repeat(251), namespace: 'shop' }),
      path: 'metadata.name',
    },
    'a repository with a tag': { head: repository('registry.example.com/cart:1'), path: 'spec.dockerImageRepository' },
    'a source without a kind': { head: tagged({ name: 'cart:1' }), path: `${TAG}.from.kind` },
    'a malformed image': { head: tagged(dockerImage('registry.example.com/Cart')), path: `${TAG}.from.name` },
    'two colons': { head: tagged(streamTag('cart:1:2')), path: `${TAG}.from.name` },
    'a schedule for an alias': {
      head: tagged(streamTag('latest'), { importPolicy: { scheduled: true } }),
      path: `${TAG}.importPolicy.scheduled`,
    },
    'an unknown reference policy': {
      head: tagged(image, { referencePolicy: { type: 'local' } }),
      path: `${TAG}.referencePolicy.type`,
    },
    'an unknown import mode': {
      head: tagged(image, { importPolicy: { importMode: 'All' } }),
      path: `${TAG}.importPolicy.importMode`,
    },
  },
});

const builds = stream({}, { name: 'builds', namespace: 'shop' });
const fromBuilds = tagged(streamTag('builds:1'));

ruleTable('openshift/image-stream-source', {
  valid: {
    'an alias within the stream': { head: tagged(streamTag('latest')) },
    'a stream beside it': { head: fromBuilds, context: builds },
    'a stream that comes with the cluster': { head: tagged(streamTag('nodejs:20', 'openshift')) },
    'deleting the source of a tag that stays': { base: [fromBuilds, builds], head: fromBuilds },
  },
  invalid: {
    'a stream that is elsewhere': { head: fromBuilds, path: `${TAG}.from.name`, severity },
    'a stream in another namespace': {
      head: tagged(streamTag('builds:1', 'tools')),
      message: 'imagestreams/layers',
      severity,
    },
    'an image by its digest': {
      head: tagged({ kind: 'ImageStreamImage', name: 'cart@sha256:0' }),
      message: 'digest',
      severity,
    },
    'a new tag from a stream that the change deletes': {
      base: builds,
      head: fromBuilds,
      message: 'this change deletes',
    },
  },
});
