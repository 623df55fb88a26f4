import { nameFormat } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { hasFormat, inRange, oneOf } from '../../expect.js';
import type { Report } from '../../rule.js';
import { requiredFormat, requiredOneOf, uniqueBy, unset } from '../common/expect.js';
import { relativePath } from '../common/names.js';
import { examplePod, unlessLiveFails, type Pod, type PodCheck } from './pod.js';

const LARGEST_ID = 2 ** 31 - 1;
const IPC_SYSCTL = /^kernel\.(?:sem|shm(?:all|max|mni|_rmid_forced)?|msg(?:max|mnb|mni)?)$|^fs\.mqueue\./;

const sysctlName = nameFormat(
  /^[a-z0-9](?:[-_a-z0-9]*[a-z0-9])?(?:[./][a-z0-9](?:[-_a-z0-9]*[a-z0-9])?)*$/,
  253,
  'a kernel parameter such as "net.core.somaxconn"',
);
const appArmorName = nameFormat(/^\S(?:.*\S)?$/s, 4095, 'a profile name without white space around it');

export const securityContext: PodCheck = {
  id: 'kubernetes/security-context',
  remedy: 'Correct the security context.',
  docs: {
    summary: 'User and group ids, profiles and sysctls are valid, and a container’s privileges agree with each other.',
    why: `\`allowPrivilegeEscalation: false\` contradicts \`privileged: true\` and the capability \`CAP_SYS_ADMIN\`. A
seccomp or AppArmor profile has a \`localhostProfile\` exactly when its type is \`Localhost\`.`,
    example: examplePod({ container: 'securityContext:\n  privileged: true\n  allowPrivilegeEscalation: false' }),
  },
  check(pod, report) {
    const context = pod.spec.get('securityContext');
    if (!context.empty) checkPodContext(context, pod, report);
    for (const container of pod.containers) {
      const own = container.get('securityContext');
      if (!own.empty) checkContainerContext(own, pod, report);
    }
  },
};

export const hostNamespaces: PodCheck = {
  id: 'kubernetes/host-namespace',
  remedy: 'Remove one of the two settings.',
  docs: {
    summary: 'A pod that shares a namespace of the host does not also ask for one of its own.',
    why: `\`hostUsers: false\` rules out \`hostNetwork\`, \`hostPID\`, \`hostIPC\` and block devices. \`hostPID\` rules out
\`shareProcessNamespace\`. A network or IPC sysctl cannot be set where that namespace is the host's.`,
    example: examplePod({ spec: 'hostPID: true\nshareProcessNamespace: true' }),
  },
  check(pod, report) {
    const { spec, release } = pod;
    const shared = spec.get('shareProcessNamespace');
    if (shared.isTrue && spec.get('hostPID').isTrue) report(shared, 'must not be true together with hostPID');
    if (release.atLeast('1.29')) unlessLiveFails(pod, report, checkHostSysctls);
    if (spec.get('hostUsers').value !== false) return;
    for (const host of [spec.get('hostNetwork'), spec.get('hostPID'), spec.get('hostIPC')]) {
      if (host.isTrue) report(host, 'must not be true when hostUsers is false');
    }
    if (release.atLeast('1.34')) unlessLiveFails(pod, report, checkNoDevices);
  },
};

function checkPodContext(context: Field, pod: Pod, report: Report): void {
  checkShared(context, report);
  for (const id of [context.get('fsGroup'), ...context.get('supplementalGroups').items]) {
    inRange(id, report, 0, LARGEST_ID);
  }
  oneOf(context.get('fsGroupChangePolicy'), report, ['OnRootMismatch', 'Always']);
  oneOf(context.get('supplementalGroupsPolicy'), report, ['Merge', 'Strict']);
  // MountOption needs the SELinuxMount gate, which is off by default, unless the live object has the field.
  const onlyRecursive = pod.gated && !pod.old?.spec.at('securityContext.seLinuxChangePolicy').present;
  oneOf(context.get('seLinuxChangePolicy'), report, onlyRecursive ? ['Recursive'] : ['Recursive', 'MountOption']);
  const sysctls = context.get('sysctls').items;
  for (const sysctl of sysctls) requiredFormat(sysctl.get('name'), report, sysctlName);
  uniqueBy(sysctls, 'name', report);
}

function checkContainerContext(context: Field, { spec, release }: Pod, report: Report): void {
  checkShared(context, report);
  const procMount = context.get('procMount');
  const hostUsers = spec.get('hostUsers');
  oneOf(procMount, report, ['Default', 'Unmasked']);
  if (procMount.value === 'Unmasked' && hostUsers.value !== false && release.atLeast('1.30')) {
    report(procMount, `is Unmasked, which needs hostUsers to be false, but it is ${hostUsers.shown}`);
  }
  const escalation = context.get('allowPrivilegeEscalation');
  if (escalation.value !== false) return;
  if (context.get('privileged').isTrue) report(escalation, 'must not be false in a privileged container');
  if (context.at('capabilities.add').items.some(({ value }) => value === 'CAP_SYS_ADMIN')) {
    report(escalation, 'must not be false in a container that adds CAP_SYS_ADMIN');
  }
}

function checkShared(context: Field, report: Report): void {
  inRange(context.get('runAsUser'), report, 0, LARGEST_ID);
  inRange(context.get('runAsGroup'), report, 0, LARGEST_ID);
  checkProfile(context.get('seccompProfile'), report);
  checkProfile(context.get('appArmorProfile'), report);
}

function checkProfile(profile: Field, report: Report): void {
  const type = profile.get('type');
  if (!profile.present || !requiredOneOf(type, report, ['Localhost', 'RuntimeDefault', 'Unconfined'])) return;
  const name = profile.get('localhostProfile');
  if (type.value !== 'Localhost') unset(name, report, 'unless the type is Localhost');
  else if (!name.present) report(name, 'is required when the type is Localhost');
  else if (profile.key === 'seccompProfile') hasFormat(name, report, relativePath);
  else requiredFormat(name, report, appArmorName);
}

function checkHostSysctls({ spec }: Pod, report: Report): void {
  for (const sysctl of spec.get('securityContext').get('sysctls').items) {
    const name = sysctl.get('name');
    // Where "/" is the first separator, it and "." have changed places.
    const dotted = /^[^.]*\//.test(name.string)
      ? name.string.replace(/[./]/g, (mark) => (mark === '/' ? '.' : '/'))
      : name.string;
    const host = dotted.startsWith('net.') ? 'hostNetwork' : IPC_SYSCTL.test(dotted) ? 'hostIPC' : undefined;
    if (host && spec.get(host).isTrue) report(name, `is ${name.shown}, which cannot be set when ${host} is true`);
  }
}

function checkNoDevices({ spec, containers }: Pod, report: Report): void {
  if (spec.get('hostUsers').value !== false) return;
  for (const devices of containers.map((container) => container.get('volumeDevices'))) {
    if (!devices.empty) report(devices, 'must not be set when hostUsers is false');
  }
}
