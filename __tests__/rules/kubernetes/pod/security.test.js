import { ruleTable } from '../../../support/check.js';
import { inContainer, inPod, on, pod, template, workload } from '../../../support/workloads.js';

const own = (securityContext, leaf, spec) => inContainer({ securityContext }, leaf && `securityContext.${leaf}`, spec);
const shared = (securityContext, leaf, spec) => inPod({ securityContext, ...spec }, leaf && `securityContext.${leaf}`);
const noEscalation = { allowPrivilegeEscalation: false };

ruleTable('kubernetes/security-context', {
  valid: {
    'SYS_ADMIN without its prefix': own({ ...noEscalation, capabilities: { add: ['SYS_ADMIN'] } }),
    'Unmasked in a user namespace': own({ procMount: 'Unmasked' }, undefined, { hostUsers: false }),
    'Unmasked where it is dropped': on('1.32', own({ procMount: 'Unmasked' })),
  },
  invalid: {
    'CAP_SYS_ADMIN without escalation': own(
      { ...noEscalation, capabilities: { add: ['CAP_SYS_ADMIN'] } },
      'allowPrivilegeEscalation',
    ),
    'Unmasked among the host’s users': own({ procMount: 'Unmasked' }, 'procMount'),
    'a user past the last': own({ runAsUser: 2 ** 31 }, 'runAsUser'),
    'a negative group': shared({ supplementalGroups: [-1] }, 'supplementalGroups[0]'),
    'Localhost without a profile': shared({ seccompProfile: { type: 'Localhost' } }, 'seccompProfile.localhostProfile'),
    'a profile without Localhost': own(
      { appArmorProfile: { type: 'Unconfined', localhostProfile: 'a' } },
      'appArmorProfile.localhostProfile',
    ),
    'a mount option for SELinux': shared({ seLinuxChangePolicy: 'MountOption' }, 'seLinuxChangePolicy'),
  },
});

const sysctl = (name, spec, leaf) => shared({ sysctls: [{ name, value: '1' }] }, leaf, spec);

ruleTable('kubernetes/host-namespace', {
  valid: {
    'a network sysctl with the host’s IPC': sysctl('net.core.somaxconn', { hostIPC: true }),
    'hostUsers where it is dropped': on('1.32', inPod({ hostUsers: false, hostPID: true })),
  },
  invalid: {
    'a network sysctl on the host’s network': on(
      '1.29',
      sysctl('net/core/somaxconn', { hostNetwork: true }, 'sysctls[0].name'),
    ),
    'an IPC sysctl with the host’s IPC': sysctl('kernel.shmmax', { hostIPC: true }, 'sysctls[0].name'),
    'the host’s processes in a user namespace': inPod({ hostUsers: false, hostPID: true }, 'hostPID'),
  },
});

const windows = { os: { name: 'windows' } };
const user = (runAsUserName, leaf) => own({ windowsOptions: { runAsUserName } }, leaf);

ruleTable('kubernetes/pod-os', {
  valid: {
    'a user of a domain': user('NT AUTHORITY\\SYSTEM'),
    'runAsNonRoot on Windows': own({ runAsNonRoot: true }, undefined, windows),
  },
  invalid: {
    'a Linux setting on Windows': own({ privileged: false }, 'privileged', windows),
    'a Windows setting on Linux': own({ windowsOptions: {} }, 'windowsOptions', { os: { name: 'linux' } }),
    'two backslashes in a user': user('a\\b\\c', 'windowsOptions.runAsUserName'),
    'host processes off the host’s network': inPod(
      { securityContext: { windowsOptions: { hostProcess: true } } },
      'hostNetwork',
    ),
  },
});

const APP_ARMOR = 'container.apparmor.security.beta.kubernetes.io';
const annotated = (annotations, spec) => ({
  head: workload('Deployment', { template: template(spec, { annotations }) }),
});

ruleTable('kubernetes/pod-metadata', {
  valid: { 'a negative deletion cost': annotated({ 'controller.kubernetes.io/pod-deletion-cost': '-5' }) },
  invalid: {
    'a deletion cost with a plus': annotated({ 'controller.kubernetes.io/pod-deletion-cost': '+5' }),
    'a profile for no container': annotated({ [`${APP_ARMOR}/web`]: 'unconfined' }),
    'tolerations that are no JSON': annotated({ 'scheduler.alpha.kubernetes.io/tolerations': '[' }),
    'a key with two slashes': { ...annotated({ 'a/b/c': 'd' }), path: 'spec.template.metadata.annotations.a/b/c' },
  },
});

const unconfined = { [`${APP_ARMOR}/app`]: 'unconfined' };
const confined = { securityContext: { appArmorProfile: { type: 'RuntimeDefault' } } };

ruleTable('kubernetes/profile-annotation', {
  valid: { 'a Pod whose annotation overrides its profile': { head: pod(confined, { annotations: unconfined }) } },
  invalid: { 'a template whose annotation does': annotated(unconfined, confined) },
});
