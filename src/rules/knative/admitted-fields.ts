// The parts of a Kubernetes pod that Knative admits. The webhook refuses every other, from 0.6 on.
import type { Field } from '../../manifest/field.js';
import { sameJson } from '../../manifest/json.js';
import { FLAGS, type Flag } from '../../schema/knative/settings.js';

export interface Admission {
  since?: string;
  flag?: Flag;
  /** The release from which the flag is no longer needed. */
  freeSince?: string;
  /** For these values, `secure-pod-defaults` does as well as the flag. */
  secureDefault?: (field: Field) => boolean;
  onlyFalse?: boolean;
  /** Of the value, or of each of its items. Unset where all of it is admitted. */
  members?: Members;
}

export type Members = Readonly<Record<string, Admission>>;

const freely = (...keys: string[]): Members => Object.fromEntries(keys.map((key) => [key, {}]));

const probe: Admission = {
  members: {
    ...freely('httpGet', 'tcpSocket', 'exec', 'initialDelaySeconds', 'timeoutSeconds', 'periodSeconds'),
    ...freely('successThreshold', 'failureThreshold'),
    grpc: { since: '1.12' },
  },
};

const containerSecurity: Members = {
  runAsUser: {},
  runAsGroup: { flag: FLAGS.securityContext, freeSince: '0.26' },
  runAsNonRoot: { flag: FLAGS.securityContext, freeSince: '0.25' },
  readOnlyRootFilesystem: { since: '0.21' },
  allowPrivilegeEscalation: { since: '1.8' },
  seccompProfile: { since: '1.8' },
  privileged: { since: '1.17', onlyFalse: true },
  capabilities: {
    since: '0.24',
    members: {
      drop: {},
      add: { flag: FLAGS.addCapabilities, secureDefault: ({ value }) => sameJson(value, ['NET_BIND_SERVICE']) },
    },
  },
};

const valueSources: Members = {
  ...freely('configMapKeyRef', 'secretKeyRef'),
  fieldRef: { flag: FLAGS.fieldRef },
  resourceFieldRef: { flag: FLAGS.fieldRef },
};

const container: Members = {
  ...freely('image', 'imagePullPolicy', 'command', 'args', 'workingDir', 'envFrom'),
  ...freely('terminationMessagePath', 'terminationMessagePolicy'),
  name: { since: '0.7' },
  env: { members: { ...freely('name', 'value'), valueFrom: { members: valueSources } } },
  ports: { members: freely('containerPort', 'name', 'protocol') },
  resources: { members: freely('limits', 'requests') },
  securityContext: { members: containerSecurity },
  volumeMounts: {
    members: {
      ...freely('name', 'mountPath', 'subPath', 'readOnly'),
      mountPropagation: { flag: FLAGS.mountPropagation },
    },
  },
  readinessProbe: probe,
  livenessProbe: probe,
  startupProbe: { ...probe, since: '1.15' },
};

export const PROJECTIONS: Members = {
  ...freely('secret', 'configMap'),
  serviceAccountToken: { since: '0.18' },
  downwardAPI: { since: '1.10' },
};

export const VOLUME_SOURCES: Members = {
  ...freely('secret', 'configMap'),
  projected: { since: '0.7', members: { defaultMode: {}, sources: { members: PROJECTIONS } } },
  emptyDir: { flag: FLAGS.emptyDir },
  persistentVolumeClaim: { flag: FLAGS.claim },
  hostPath: { flag: FLAGS.hostPath },
  csi: { flag: FLAGS.csi },
  image: { flag: FLAGS.imageVolume },
  ephemeral: { flag: FLAGS.ephemeral },
};

function holdsOnlyCommonSeccomp({ entries }: Field): boolean {
  const isCommon = ({ value }: Field) => ['RuntimeDefault', 'Unconfined'].some((type) => sameJson(value, { type }));
  return entries.every((member) =>
    member.name === 'seccompProfile' && member.present ? isCommon(member) : member.empty,
  );
}

export const POD: Members = {
  // Knative's own fields. The schema knows which release has each.
  ...freely('containerConcurrency', 'timeoutSeconds', 'responseStartTimeoutSeconds', 'idleTimeoutSeconds'),
  ...freely('maxDurationSeconds', 'generation', 'servingState', 'concurrencyModel', 'buildName', 'buildRef'),
  container: { members: container },
  containers: { members: container },
  initContainers: { flag: FLAGS.initContainers, members: container },
  volumes: { members: { name: {}, ...VOLUME_SOURCES } },
  serviceAccountName: {},
  imagePullSecrets: { since: '0.11' },
  enableServiceLinks: { since: '0.16' },
  automountServiceAccountToken: { since: '0.25', onlyFalse: true },
  securityContext: {
    flag: FLAGS.securityContext,
    secureDefault: holdsOnlyCommonSeccomp,
    members: {
      ...freely('runAsUser', 'runAsGroup', 'runAsNonRoot', 'fsGroup', 'supplementalGroups'),
      seccompProfile: { since: '1.8' },
    },
  },
  affinity: { flag: FLAGS.affinity },
  nodeSelector: { flag: FLAGS.nodeSelector },
  tolerations: { flag: FLAGS.tolerations },
  runtimeClassName: { flag: FLAGS.runtimeClassName },
  hostAliases: { flag: FLAGS.hostAliases },
  priorityClassName: { flag: FLAGS.priorityClassName },
  schedulerName: { flag: FLAGS.schedulerName },
  topologySpreadConstraints: { flag: FLAGS.topologySpreadConstraints },
  dnsPolicy: { flag: FLAGS.dnsPolicy },
  dnsConfig: { flag: FLAGS.dnsConfig },
  shareProcessNamespace: { flag: FLAGS.shareProcessNamespace },
  hostIPC: { flag: FLAGS.hostIPC },
  hostPID: { flag: FLAGS.hostPID },
  hostNetwork: { flag: FLAGS.hostNetwork },
};
