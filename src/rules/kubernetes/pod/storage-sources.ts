// The volume sources that a pod and a PersistentVolume have in common.
import { dnsLabel, nameFormat, type NameFormat } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { forbidden, hasFormat, inRange, oneOf, required } from '../../expect.js';
import type { Report } from '../../rule.js';
import { optionalFormat, requiredFormat, requiredMembers } from '../common/expect.js';
import { pathWithoutBacksteps } from '../common/names.js';

export type SourceCheck = (source: Field, report: Report) => void;

const HOST_PATH_TYPES = [
  '',
  'Directory',
  'DirectoryOrCreate',
  'File',
  'FileOrCreate',
  'Socket',
  'CharDevice',
  'BlockDevice',
];

const absolutePath = nameFormat(/^\//, Infinity, 'an absolute path');
const datasetName = nameFormat(/^[^/]*$/, Infinity, 'a name without "/"');
const managedDisk = nameFormat(/^\/subscriptions\//, Infinity, 'a resource id, as the kind is Managed');
const blobDisk = nameFormat(/^https:\/\//, Infinity, 'an https:// address, unless the kind is Managed');

const iscsiName: NameFormat = {
  test: (text) =>
    text.startsWith('iqn')
      ? /iqn\.\d{4}-\d{2}\.[-.a-zA-Z0-9]+:[^,;*&$|\s]+$/.test(text)
      : /^(?:eui.[a-zA-Z0-9]{16}|naa.[a-zA-Z0-9]{32})$/.test(text),
  expects: 'an iSCSI name such as "iqn.2001-04.com.example:storage", or an "eui." or "naa." one',
};

const hostPortPairs: NameFormat = {
  test: (text) => text.split(',').every((pair) => /^(?:\[[^[\]]*\]|[^:[\]]*):[^:[\]]*$/.test(pair)),
  expects: 'one or more host:port pairs, separated by commas',
};

export function needing(...members: string[]): SourceCheck {
  return (source, report) => requiredMembers(source, report, members);
}

function partitioned(id: string): SourceCheck {
  return (source, report) => {
    required(source.get(id), report);
    inRange(source.get('partition'), report, 0, 255);
  };
}

function checkSecretName(source: Field, report: Report): void {
  if (source.get('secretRef').present) required(source.at('secretRef.name'), report);
}

export const STORAGE_SOURCES = {
  hostPath(source, report) {
    requiredFormat(source.get('path'), report, pathWithoutBacksteps);
    oneOf(source.get('type'), report, HOST_PATH_TYPES);
  },
  gcePersistentDisk: partitioned('pdName'),
  awsElasticBlockStore: partitioned('volumeID'),
  nfs(source, report) {
    required(source.get('server'), report);
    requiredFormat(source.get('path'), report, absolutePath);
  },
  iscsi(source, report) {
    required(source.get('targetPortal'), report);
    requiredFormat(source.get('iqn'), report, iscsiName);
    optionalFormat(source.get('initiatorName'), report, iscsiName);
    inRange(source.get('lun'), report, 0, 255);
    const usesChap = source.get('chapAuthDiscovery').isTrue || source.get('chapAuthSession').isTrue;
    if (usesChap && !source.get('secretRef').present) report(source.get('secretRef'), 'is required for CHAP');
  },
  glusterfs: needing('endpoints', 'path'),
  flocker(source, report) {
    const [name, id] = [source.get('datasetName'), source.get('datasetUUID')];
    if (name.empty && id.empty) report(source, 'needs one of datasetName or datasetUUID');
    if (!name.empty) forbidden(id, report, 'together with datasetName');
    hasFormat(name, report, datasetName);
  },
  rbd: needing('monitors', 'image'),
  cinder(source, report) {
    required(source.get('volumeID'), report);
    checkSecretName(source, report);
  },
  cephfs: needing('monitors'),
  quobyte(source, report) {
    const tenant = source.get('tenant');
    requiredFormat(source.get('registry'), report, hostPortPairs);
    required(source.get('volume'), report);
    if (Buffer.byteLength(tenant.string) > 64) report(tenant, 'must be at most 64 characters long');
  },
  fc(source, report) {
    const [targets, ids] = [source.get('targetWWNs'), source.get('wwids')];
    if (targets.empty === ids.empty) report(targets, 'must be set, or else wwids, but not both');
    if (!targets.empty && required(source.get('lun'), report)) inRange(source.get('lun'), report, 0, 255);
  },
  flexVolume(source, report) {
    required(source.get('driver'), report);
    for (const option of source.get('options').entries) {
      if (/^(?:[^/]*\.)?(?:kubernetes|k8s)\.io(?:\/|$)/i.test(option.name)) {
        report(option, 'has a key under kubernetes.io or k8s.io, which are reserved');
      }
    }
  },
  azureFile: needing('secretName', 'shareName'),
  vsphereVolume: needing('volumePath'),
  photonPersistentDisk: needing('pdID'),
  portworxVolume: needing('volumeID'),
  azureDisk(source, report) {
    const [kind, uri] = [source.get('kind'), source.get('diskURI')];
    required(source.get('diskName'), report);
    oneOf(source.get('cachingMode'), report, ['None', 'ReadOnly', 'ReadWrite']);
    if (required(uri, report) && oneOf(kind, report, ['Shared', 'Dedicated', 'Managed'])) {
      hasFormat(uri, report, kind.value === 'Managed' ? managedDisk : blobDisk);
    }
  },
  storageos(source, report) {
    requiredFormat(source.get('volumeName'), report, dnsLabel);
    hasFormat(source.get('volumeNamespace'), report, dnsLabel);
    checkSecretName(source, report);
  },
  scaleIO: needing('gateway', 'system', 'volumeName'),
} satisfies Record<string, SourceCheck>;

/** The volume's name and the portal together name the iSCSI interface, which has 64 characters at most. */
export function checkIscsiInterfaceName(name: Field, iscsi: Field, report: Report): void {
  const portal = iscsi.get('targetPortal');
  if (!iscsi.get('initiatorName').present || portal.unknown || name.string.length + portal.string.length < 64) return;
  report(name, 'and iscsi.targetPortal may have at most 63 characters between them when initiatorName is set');
}
