apiVersion: v1
kind: PersistentVolume
metadata: { name: iscsi }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  iscsi:
    {
      targetPortal: '192.0.2.1:3260',
      iqn: 'iqn.2001-04.com.example:disk',
      lun: 1,
      initiatorName: 'iqn.2001-04.com.example:node',
      chapAuthSession: true,
      secretRef: { name: chap, namespace: storage },
    }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: fc }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  fc: { targetWWNs: ['50060e801049cfd1'], lun: 0 }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: rbd }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  rbd: { monitors: ['192.0.2.1:6789'], image: data, secretRef: { name: ceph } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: cephfs }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  cephfs: { monitors: ['192.0.2.1:6789'], path: /data }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: cinder }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  cinder: { volumeID: a1, secretRef: { name: cloud, namespace: storage } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: glusterfs }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  glusterfs: { endpoints: gluster, path: data, endpointsNamespace: storage }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: flocker }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  flocker: { datasetName: data }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: flexvolume }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  flexVolume: { driver: example.com/lvm, options: { size: 1g } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: azurefile }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  azureFile: { secretName: azure, shareName: data, secretNamespace: storage }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: azuredisk }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  azureDisk: { diskName: data, diskURI: /subscriptions/a/disks/data, kind: Managed }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: awselasticblockstore }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  awsElasticBlockStore: { volumeID: vol-1, partition: 1 }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: gcepersistentdisk }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  gcePersistentDisk: { pdName: data, partition: 1 }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: quobyte }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  quobyte: { registry: 'registry:7861', volume: data, tenant: shop }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: scaleio }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  scaleIO: { gateway: 'https://gateway.example.com', system: main, volumeName: data }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: storageos }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  storageos: { volumeName: data, volumeNamespace: shop, secretRef: { name: api, namespace: storage } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: vspherevolume }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  vsphereVolume: { volumePath: data.vmdk }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: portworxvolume }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  portworxVolume: { volumeID: data }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: photonpersistentdisk }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  photonPersistentDisk: { pdID: data }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: hostpath }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  hostPath: { path: /, type: Directory }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: local }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  local: { path: /mnt/data }
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{ key: failure-domain.beta.kubernetes.io/zone, operator: In, values: [east-1] }]
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: csi }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  csi: { driver: disk.example.com, volumeHandle: vol-1, nodePublishSecretRef: { name: key, namespace: storage } }
  volumeAttributesClassName: gold
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: restored }
spec:
  accessModes: [ReadWriteOnce]
  resources: { requests: { storage: 1Gi }, limits: { storage: 5Gi } }
  dataSource: { apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: populated }
spec:
  accessModes: [ReadWriteOnce]
  resources: { requests: { storage: 1Gi }, limits: { storage: 5Gi } }
  dataSourceRef: { apiGroup: example.com, kind: Backup, name: nightly }
  storageClassName: ''
  volumeName: data
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: annotated, annotations: { volume.beta.kubernetes.io/storage-class: fast } }
spec:
  accessModes: [ReadWriteOnce]
  resources: { requests: { storage: 1Gi }, limits: { storage: 5Gi } }
  selector: { matchLabels: { tier: fast } }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: zonal }
provisioner: Disk.example.com/ssd
allowedTopologies:
  - matchLabelExpressions: [{ key: topology.kubernetes.io/zone, values: [east-1, east-2] }, { key: rack, values: [a] }]
  - matchLabelExpressions: [{ key: topology.kubernetes.io/zone, values: [west-1] }]
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: secrets.example.com }
spec:
  volumeLifecycleModes: [Ephemeral]
  tokenRequests: [{ audience: vault, expirationSeconds: 600 }, { audience: '' }]
