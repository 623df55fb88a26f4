import { ruleTable } from '../../../support/check.js';
import { APP, claimTemplate, inContainer, inPod, pod, workload } from '../../../support/workloads.js';

const volume = (source, leaf) => inPod({ volumes: [{ name: 'data', ...source }] }, leaf && `volumes[0].${leaf}`);
const files = (...paths) => ({ name: 'settings', items: paths.map((path) => ({ key: 'a', path })) });
const projected = (sources, leaf) => volume({ projected: { sources } }, leaf && `projected.${leaf}`);
const ephemeral = (metadata) => ({ ephemeral: { volumeClaimTemplate: { ...claimTemplate(), metadata } } });

ruleTable('kubernetes/volume', {
  valid: {
    'no source, which is an emptyDir': volume({}),
    'the widest mode': volume({ configMap: { ...files('a..b'), defaultMode: 0o777 } }),
    'an ephemeral volume with labels': volume(ephemeral({ labels: { a: 'b' } })),
    'an IPv6 registry': volume({ quobyte: { registry: '[::1]:7861,b:1', volume: 'a' } }),
  },
  invalid: {
    'a name with a dot': volume({ name: 'app.conf' }, 'name'),
    'two sources': volume({ emptyDir: {}, hostPath: { path: '/a' } }, 'hostPath'),
    'an octal mode without its zero': {
      ...volume({ configMap: { name: 'a', defaultMode: 644 } }, 'configMap.defaultMode'),
      message: '0644',
    },
    'an absolute file': volume({ configMap: files('/a') }, 'configMap.items[0].path'),
    'a reserved file': volume({ configMap: files('..data') }, 'configMap.items[0].path'),
    'a backstep on the host': volume({ hostPath: { path: '/a/../b' } }, 'hostPath.path'),
    'a relative export': volume({ nfs: { server: 'a', path: 'b' } }, 'nfs.path'),
    'a malformed iSCSI name': volume({ iscsi: { targetPortal: 'a', iqn: 'iqn.example', lun: 0 } }, 'iscsi.iqn'),
    'a managed disk by its address': volume(
      { azureDisk: { diskName: 'a', kind: 'Managed', diskURI: 'https://example.com' } },
      'azureDisk.diskURI',
    ),
    'one file from two projections': projected(
      [{ configMap: files('a') }, { secret: files('a') }],
      'sources[1].secret.items[0].path',
    ),
    'a short-lived token': projected(
      [{ serviceAccountToken: { path: 'a', expirationSeconds: 599 } }],
      'sources[0].serviceAccountToken.expirationSeconds',
    ),
    'a token outside the volume': projected(
      [{ serviceAccountToken: { path: '../a' } }],
      'sources[0].serviceAccountToken.path',
    ),
    'a named claim template': volume(ephemeral({ name: 'a' }), 'ephemeral.volumeClaimTemplate.metadata.name'),
    'a Pod that claims its own ephemeral volume': {
      head: pod({
        volumes: [
          { name: 'a', ...ephemeral({}) },
          { name: 'b', persistentVolumeClaim: { claimName: 'cart-a' } },
        ],
      }),
      path: 'spec.volumes[1].persistentVolumeClaim.claimName',
    },
  },
});

const DATA = { name: 'data', mountPath: '/data' };
const volumes = [{ name: 'data' }, { name: 'block', persistentVolumeClaim: { claimName: 'block' } }];
const mount = (fields, leaf) =>
  inContainer({ volumeMounts: [{ ...DATA, ...fields }] }, leaf && `volumeMounts[0].${leaf}`, { volumes });
const device = (fields, leaf) =>
  inContainer(
    { volumeMounts: [DATA], volumeDevices: [{ name: 'block', devicePath: '/dev/a', ...fields }] },
    leaf && `volumeDevices[0].${leaf}`,
    { volumes },
  );

ruleTable('kubernetes/volume-mount', {
  valid: {
    'a claim as a device': device({}),
    'a claim template as a volume': {
      head: workload(
        'StatefulSet',
        { volumeClaimTemplates: [claimTemplate()] },
        { containers: [{ ...APP, volumeMounts: [DATA] }] },
      ),
    },
    'an image volume, which is dropped with its mount': inContainer({ volumeMounts: [DATA] }, undefined, {
      volumes: [{ name: 'data', image: { reference: 'a' } }],
    }),
  },
  invalid: {
    'a misspelt volume': { ...mount({ name: 'date' }, 'name'), message: 'Did you mean "data"?' },
    'an absolute subPath': mount({ subPath: '/a' }, 'subPath'),
    'both kinds of subPath': mount({ subPath: 'a', subPathExpr: '$(A)' }, 'subPathExpr'),
    'Bidirectional without privileges': mount({ mountPropagation: 'Bidirectional' }, 'mountPropagation'),
    'a recursive mount that is writable': mount({ recursiveReadOnly: 'Enabled' }, 'recursiveReadOnly'),
    'an emptyDir as a device': device({ name: 'data' }, 'name'),
    'a device at a mount': device({ devicePath: '/data' }, 'devicePath'),
  },
});
