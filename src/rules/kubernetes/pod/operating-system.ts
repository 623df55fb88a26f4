import { dnsSubdomain, type NameFormat } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { forbidden, required } from '../../expect.js';
import type { Report } from '../../rule.js';
import { optionalFormat, requiredOneOf, unset } from '../common/expect.js';
import { examplePod, type Pod, type PodCheck } from './pod.js';

const LARGEST_CREDENTIAL_SPEC = 64 * 1024;
const NET_BIOS_DOMAIN = /^[^\\/:*?"<>|.][^\\/:*?"<>|]{0,14}$/u;
const DNS_LABEL = /^[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?$/;

/** The members of a pod's or a container's security context that mean nothing on Windows. */
const LINUX_ONLY = [
  'allowPrivilegeEscalation',
  'appArmorProfile',
  'capabilities',
  'fsGroup',
  'fsGroupChangePolicy',
  'privileged',
  'procMount',
  'readOnlyRootFilesystem',
  'runAsGroup',
  'runAsUser',
  'seccompProfile',
  'seLinuxChangePolicy',
  'seLinuxOptions',
  'supplementalGroups',
  'supplementalGroupsPolicy',
];

const windowsUser: NameFormat = {
  test(text) {
    const [user = '', domain, extra] = text.split('\\').reverse();
    const hasControls = [...text].some((character) => character < ' ' || character === '\x7f');
    if (hasControls || extra !== undefined || Buffer.byteLength(user) > 104) return false;
    if (/^[. ]*$|["/:;|=,+*?<>@[\]]/.test(user)) return false;
    if (domain === undefined || NET_BIOS_DOMAIN.test(domain)) return true;
    return domain.length < 256 && domain.split('.').every((label) => DNS_LABEL.test(label));
  },
  expects: 'a Windows user, such as "ContainerUser" or "DOMAIN\\user"',
};

export const operatingSystem: PodCheck = {
  id: 'kubernetes/pod-os',
  remedy: 'Remove the setting, or correct it for the pod’s operating system.',
  docs: {
    summary: 'A pod that names its operating system has no settings of the other, and its Windows options are valid.',
    why: `With \`os.name: windows\`, the Linux members of a security context are refused; with \`linux\`, \`windowsOptions\`
is. Either all containers of a pod are host processes or none is, and host processes need \`hostNetwork\`.`,
    example: examplePod({ spec: 'os:\n  name: windows\nsecurityContext:\n  runAsUser: 1000' }),
  },
  check(pod, report) {
    const os = pod.spec.get('os');
    const contexts = [pod.spec, ...pod.containers].map((holder) => holder.get('securityContext'));
    const options = contexts.map((context) => context.get('windowsOptions')).filter(({ present }) => present);
    for (const windows of options) checkWindowsOptions(windows, report);
    if (options.length > 0) checkHostProcesses(pod, report);
    if (!os.present || !requiredOneOf(os.get('name'), report, ['linux', 'windows'])) return;
    if (os.get('name').value === 'windows') checkWindowsPod(pod.spec, contexts, report);
    else for (const windows of options) report(windows, 'must not be set on a Linux pod');
  },
};

function checkWindowsPod(spec: Field, contexts: readonly Field[], report: Report): void {
  const when = 'on a Windows pod';
  for (const context of contexts) {
    for (const key of LINUX_ONLY) unset(context.get(key), report, when);
    forbidden(context.get('sysctls'), report, when);
  }
  for (const key of ['hostUsers', 'shareProcessNamespace', 'resources']) unset(spec.get(key), report, when);
  for (const key of ['hostPID', 'hostIPC']) if (spec.get(key).isTrue) unset(spec.get(key), report, when);
}

function checkWindowsOptions(options: Field, report: Report): void {
  const credentials = options.get('gmsaCredentialSpec');
  optionalFormat(options.get('gmsaCredentialSpecName'), report, dnsSubdomain);
  optionalFormat(options.get('runAsUserName'), report, windowsUser);
  if (credentials.present) required(credentials, report);
  if (Buffer.byteLength(credentials.string) > LARGEST_CREDENTIAL_SPEC) report(credentials, 'must be at most 64 KiB');
}

function checkHostProcesses({ spec, containers }: Pod, report: Report): void {
  const flagOf = (holder: Field) => holder.at('securityContext.windowsOptions.hostProcess');
  const forPod = flagOf(spec);
  const flags = containers.map(flagOf);
  if (forPod.unknown || flags.some(({ unknown }) => unknown)) return;
  const isHostProcess = (flag: Field) => (flag.present ? flag : forPod).isTrue;
  const some = flags.some(isHostProcess);
  for (const flag of flags) {
    if (flag.present && forPod.present && flag.value !== forPod.value) {
      report(flag, `is ${flag.shown}, but must agree with the pod's, which is ${forPod.shown}`);
    } else if (some && !isHostProcess(flag)) report(flag, 'must be true, as another container is a host process');
  }
  const hostNetwork = spec.get('hostNetwork');
  if (some && !hostNetwork.isTrue) report(hostNetwork, 'must be true in a pod of host processes');
}
