import type { Field } from '../../../../manifest/field.js';
import { isObject } from '../../../../manifest/json.js';
import { isUnknown } from '../../../../manifest/unknown.js';
import { required } from '../../../expect.js';
import { createRule, type Change, type Report } from '../../../rule.js';
import { keyHasFormat } from '../../common/expect.js';
import { configMapKey } from '../../common/names.js';
import { example } from '../example.js';
import { atMostBytes } from '../expect.js';

const MOST_BYTES = 1024 * 1024;

export function decoded(member: Field): Buffer {
  return Buffer.from(member.string, 'base64');
}

/** The server moves a Secret's `stringData` into `data`. This moves a finding back to where the key is written. */
export function reportingWrittenKey({ written }: Change, report: Report): Report {
  return (field, what, details) => {
    const inText = field.parent?.key === 'data' ? written.get('stringData').get(field.key) : undefined;
    report(inText?.present ? inText : field, what, details);
  };
}

export const configData = createRule({
  id: 'kubernetes/config-data',
  kinds: ['ConfigMap', 'Secret'],
  remedy: 'Rename the key, or spread large content over several objects.',
  docs: {
    summary: 'The keys of a ConfigMap or a Secret are plain file names, and its values hold at most 1 MiB.',
    why: 'Each key may become a file in a volume, so it cannot hold a `/`. A key of a ConfigMap is in `data` or in `binaryData`, not both.',
    example: { head: example('v1 ConfigMap', 'cart', '\ndata:\n  conf/app.ini: debug=false') },
  },
  check(change, reportStored) {
    const { id, object, written } = change;
    const report = reportingWrittenKey(change, reportStored);
    const [data, binary] = [object.get('data'), object.get('binaryData')];
    let bytes = 0;
    for (const member of [...data.entries, ...binary.entries]) {
      const encoded = id.kind === 'Secret' || member.parent === binary;
      keyHasFormat(member, report, configMapKey);
      if (!member.unknown) bytes += encoded ? decoded(member).length : Buffer.byteLength(member.string);
      if (!encoded && binary.get(member.key).present) report(member, 'is a key of binaryData too');
    }
    if (bytes <= MOST_BYTES) return;
    const section = ['data', 'stringData'].map((key) => written.get(key)).find((field) => !field.empty);
    atMostBytes(section ?? binary, report, MOST_BYTES, bytes);
  },
});

export const secretType = createRule({
  id: 'kubernetes/secret-type',
  kinds: ['Secret'],
  remedy: 'Add what the type needs, or use the type Opaque.',
  docs: {
    summary: 'A Secret of a built-in type has the keys of that type.',
    why: "A TLS Secret needs `tls.crt` and `tls.key`, an SSH one `ssh-privatekey`, and one for basic authentication `username` or `password`. Registry credentials are a JSON object. A service account's token names its account in an annotation.",
    example: {
      head: example('v1 Secret', 'shop-tls', '\ntype: kubernetes.io/tls\nstringData:\n  tls.crt: placeholder'),
    },
  },
  check(change, reportStored) {
    const { object, written } = change;
    const report = reportingWrittenKey(change, reportStored);
    const [type, data] = [object.get('type').string, object.get('data')];
    if (type === 'kubernetes.io/service-account-token') {
      required(object.at(['metadata', 'annotations', 'kubernetes.io/service-account.name']), report);
    }
    if (type === 'Opaque' || data.entries.some((member) => isUnknown(member.key))) return;
    if (written.get('stringData').unknown) return;
    const section =
      written.get('data').present || !written.get('stringData').present ? data : written.get('stringData');
    const needs = (key: string) => {
      if (!data.get(key).present) report(section.get(key), `is required in a Secret of the type ${type}`);
      return data.get(key).present;
    };
    const needsJson = (key: string) => {
      if (needs(key) && !holdsJsonObject(data.get(key))) report(data.get(key), 'must hold a JSON object');
    };
    switch (type) {
      case 'kubernetes.io/tls':
        return ['tls.crt', 'tls.key'].forEach(needs);
      case 'kubernetes.io/dockercfg':
        return needsJson('.dockercfg');
      case 'kubernetes.io/dockerconfigjson':
        return needsJson('.dockerconfigjson');
      case 'kubernetes.io/ssh-auth':
        if (needs('ssh-privatekey')) required(data.get('ssh-privatekey'), report);
        return;
      case 'kubernetes.io/basic-auth':
        if (data.get('username').present || data.get('password').present) return;
        return report(section, `needs a username or a password in a Secret of the type ${type}`);
    }
  },
});

function holdsJsonObject(member: Field): boolean {
  try {
    const value: unknown = JSON.parse(decoded(member).toString());
    return value === null || isObject(value);
  } catch {
    return false;
  }
}
