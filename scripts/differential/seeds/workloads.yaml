# Model-written. The rarer volume sources, Windows, annotations that the server reads, and the policies of Jobs.
apiVersion: apps/v1
kind: ReplicaSet
metadata: { name: storage }
spec:
  selector: { matchExpressions: [{ key: app, operator: In, values: [storage] }] }
  template:
    metadata: { labels: { app: storage } }
    spec:
      containers: [{ name: app, image: 'app:1' }]
      volumes:
        - { name: git, gitRepo: { repository: 'https://example.com/a.git', directory: src } }
        - { name: gce, gcePersistentDisk: { pdName: disk, partition: 1 } }
        - { name: gluster, glusterfs: { endpoints: gluster, path: data } }
        - { name: flocker, flocker: { datasetName: data } }
        - { name: cinder, cinder: { volumeID: one, secretRef: { name: login } } }
        - { name: ceph, cephfs: { monitors: ['192.0.2.1:6789'] } }
        - { name: quobyte, quobyte: { registry: 'a:1,b:2', volume: data, tenant: one } }
        - { name: flex, flexVolume: { driver: example/lvm, options: { size: 1g } } }
        - { name: file, azureFile: { secretName: login, shareName: data } }
        - { name: vsphere, vsphereVolume: { volumePath: disk.vmdk } }
        - { name: photon, photonPersistentDisk: { pdID: one } }
        - { name: portworx, portworxVolume: { volumeID: one } }
        - { name: storageos, storageos: { volumeName: data, volumeNamespace: shop, secretRef: { name: login } } }
        - { name: scale, scaleIO: { gateway: gw, system: one, volumeName: data, secretRef: { name: login } } }
        - name: iscsi
          iscsi:
            targetPortal: portal
            iqn: eui.0123456789ABCDEF
            lun: 1
            initiatorName: iqn.2001-04.com.example:node
            chapAuthSession: true
            secretRef: { name: login }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: windows }
spec:
  selector: { matchLabels: { app: windows } }
  updateStrategy: { rollingUpdate: { maxSurge: 10%, maxUnavailable: 0 } }
  template:
    metadata: { labels: { app: windows } }
    spec:
      os: { name: windows }
      hostNetwork: true
      securityContext: { windowsOptions: { hostProcess: true, runAsUserName: NT AUTHORITY\SYSTEM } }
      initContainers: [{ name: setup, image: 'setup:1', ports: [{ containerPort: 80, hostPort: 80 }] }]
      containers:
        - name: agent
          image: agent:1
          ports: [{ containerPort: 80, hostPort: 80 }]
          securityContext: { windowsOptions: { hostProcess: true, gmsaCredentialSpecName: web } }
---
apiVersion: v1
kind: Pod
metadata:
  name: annotated
  labels: { app: annotated, revision: one }
  annotations:
    container.apparmor.security.beta.kubernetes.io/app: localhost/app
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
    container.seccomp.security.alpha.kubernetes.io/app: localhost/app.json
spec:
  serviceAccountName: app
  securityContext: { seccompProfile: { type: RuntimeDefault } }
  topologySpreadConstraints:
    - maxSkew: 1
      topologyKey: zone
      whenUnsatisfiable: DoNotSchedule
      minDomains: 2
      matchLabelKeys: [revision]
      labelSelector: { matchLabels: { app: annotated } }
  containers:
    - name: app
      image: app
      envFrom: [{ prefix: APP_, configMapRef: { name: settings } }]
      env:
        - { name: TEAM, valueFrom: { fieldRef: { fieldPath: "metadata.labels['team']" } } }
        - { name: MEMORY, valueFrom: { resourceFieldRef: { resource: limits.memory, divisor: 1Mi } } }
      resources: { limits: { memory: 1Gi, hugepages-2Mi: 4Mi } }
      securityContext: { seccompProfile: { type: Localhost, localhostProfile: app.json } }
---
apiVersion: batch/v1
kind: Job
metadata: { name: indexed }
spec:
  completionMode: Indexed
  completions: 6
  parallelism: 6
  backoffLimitPerIndex: 1
  maxFailedIndexes: 2
  managedBy: example.com/queue
  suspend: true
  successPolicy: { rules: [{ succeededIndexes: '0,2-4', succeededCount: 2 }] }
  podFailurePolicy:
    rules:
      - { action: FailIndex, onExitCodes: { containerName: app, operator: In, values: [1, 42] } }
      - { action: Ignore, onPodConditions: [{ type: DisruptionTarget }] }
  template:
    spec: { restartPolicy: Never, containers: [{ name: app, image: 'app:1' }] }
---
apiVersion: batch/v1
kind: Job
metadata: { name: manual }
spec:
  manualSelector: true
  selector: { matchLabels: { run: manual } }
  template:
    metadata: { labels: { run: manual } }
    spec: { restartPolicy: OnFailure, containers: [{ name: app, image: 'app:1' }] }
---
apiVersion: apps/v1
kind: ControllerRevision
metadata: { name: storage-1 }
revision: 1
data: { spec: { replicas: 1 } }
