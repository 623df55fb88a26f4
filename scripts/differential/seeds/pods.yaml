# Model-written. Between them these use the parts of a pod that the recorded cases use least.
apiVersion: v1
kind: PodTemplate
metadata: { name: volumes }
template:
  spec:
    containers:
      - name: app
        image: app:1
        volumeMounts:
          - { name: nfs, mountPath: /nfs, readOnly: true, recursiveReadOnly: IfPossible }
          - { name: host, mountPath: /host, mountPropagation: HostToContainer, subPathExpr: $(POD) }
        volumeDevices: [{ name: claim, devicePath: /dev/block }]
    volumes:
      - { name: nfs, nfs: { server: nfs.example.com, path: /exports } }
      - { name: host, hostPath: { path: /var/log, type: Directory } }
      - { name: claim, persistentVolumeClaim: { claimName: data } }
      - { name: iscsi, iscsi: { targetPortal: '192.0.2.1:3260', iqn: 'iqn.2001-04.com.example:disk', lun: 0 } }
      - { name: fc, fc: { targetWWNs: ['500a0982991b8dc5'], lun: 2 } }
      - { name: rbd, rbd: { monitors: ['192.0.2.1:6789'], image: disk } }
      - { name: ebs, awsElasticBlockStore: { volumeID: vol-1, partition: 1 } }
      - { name: azure, azureDisk: { diskName: disk, diskURI: 'https://example.com/disk.vhd' } }
      - { name: csi, csi: { driver: secrets.example.com, nodePublishSecretRef: { name: login } } }
      - name: scratch
        ephemeral:
          volumeClaimTemplate:
            metadata: { labels: { type: scratch } }
            spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
      - name: projected
        projected:
          defaultMode: 288
          sources:
            - serviceAccountToken: { path: token, expirationSeconds: 3600, audience: vault }
            - configMap: { name: settings, items: [{ key: a, path: conf/a, mode: 256 }] }
            - secret: { name: login, items: [{ key: b, path: b }] }
            - downwardAPI:
                items:
                  - { path: labels, fieldRef: { fieldPath: metadata.labels } }
                  - { path: cpu, resourceFieldRef: { containerName: app, resource: limits.cpu, divisor: 1m } }
---
apiVersion: v1
kind: Pod
metadata:
  name: settings
  labels: { app: settings }
  annotations: { controller.kubernetes.io/pod-deletion-cost: '10' }
spec:
  os: { name: linux }
  hostUsers: false
  hostname: one
  subdomain: peers
  activeDeadlineSeconds: 600
  dnsPolicy: None
  dnsConfig: { nameservers: [192.0.2.53], searches: [example.com], options: [{ name: ndots, value: '2' }] }
  hostAliases: [{ ip: 192.0.2.9, hostnames: [db.example.com] }]
  readinessGates: [{ conditionType: example.com/ready }]
  schedulingGates: [{ name: example.com/quota }]
  resourceClaims: [{ name: gpu, resourceClaimTemplateName: gpu }]
  resources: { requests: { cpu: '1', memory: 1Gi }, limits: { cpu: '2', memory: 2Gi } }
  nodeSelector: { disk: ssd }
  tolerations: [{ key: spot, operator: Equal, value: 'yes', effect: NoExecute, tolerationSeconds: 60 }]
  securityContext:
    sysctls: [{ name: net.core.somaxconn, value: '1024' }]
    seccompProfile: { type: Localhost, localhostProfile: profiles/app.json }
    appArmorProfile: { type: RuntimeDefault }
    supplementalGroups: [2000]
    fsGroupChangePolicy: OnRootMismatch
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions: [{ key: cores, operator: Gt, values: ['4'] }]
            matchFields: [{ key: metadata.name, operator: NotIn, values: [node-1] }]
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 50
          podAffinityTerm:
            topologyKey: kubernetes.io/hostname
            labelSelector: { matchLabels: { app: settings } }
            mismatchLabelKeys: [tenant]
            namespaces: [shop]
  initContainers:
    - name: proxy
      image: proxy:1
      restartPolicy: Always
      startupProbe: { grpc: { port: 9000 }, terminationGracePeriodSeconds: 5 }
  containers:
    - name: app
      image: app:1
      resizePolicy: [{ resourceName: memory, restartPolicy: RestartContainer }]
      resources:
        claims: [{ name: gpu }]
        requests: { cpu: 500m, memory: 256Mi }
        limits: { cpu: '1', memory: 512Mi, example.com/dongle: 1 }
      lifecycle:
        postStart: { httpGet: { port: 80, httpHeaders: [{ name: X-Start, value: '1' }] } }
        preStop: { sleep: { seconds: 5 } }
      securityContext: { procMount: Unmasked, capabilities: { add: [NET_ADMIN], drop: [ALL] } }
---
apiVersion: v1
kind: ReplicationController
metadata: { name: legacy }
spec:
  replicas: 2
  selector: { app: legacy }
  template:
    metadata: { labels: { app: legacy } }
    spec:
      hostNetwork: true
      containers: [{ name: app, image: 'app:1', ports: [{ containerPort: 53, hostPort: 53, protocol: UDP }] }]
