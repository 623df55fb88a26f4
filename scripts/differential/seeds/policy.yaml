apiVersion: v1
kind: Secret
metadata: { name: deploy-key }
type: kubernetes.io/ssh-auth
immutable: true
stringData: { ssh-privatekey: placeholder }
data: { known_hosts: cGxhY2Vob2xkZXI= }
---
apiVersion: v1
kind: Secret
metadata:
  name: robot-token
  annotations: { kubernetes.io/service-account.name: robot }
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: Secret
metadata: { name: old-registry }
type: kubernetes.io/dockercfg
stringData: { .dockercfg: '{}' }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: mixed, generateName: mixed- }
immutable: true
data: { app.ini: debug=false }
binaryData: { logo.png: iVBORw== }
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: scoped }
spec:
  hard: { pods: 10, requests.cpu: 4, count/jobs.batch: 5, requests.example.com/gpu: 2 }
  scopes: [NotBestEffort, Terminating]
  scopeSelector:
    matchExpressions:
      - { scopeName: PriorityClass, operator: In, values: [high] }
      - { scopeName: CrossNamespacePodAffinity, operator: Exists }
---
apiVersion: v1
kind: LimitRange
metadata: { name: bounds }
spec:
  limits:
    - type: Container
      min: { cpu: 100m, memory: 64Mi }
      defaultRequest: { cpu: 200m, example.com/gpu: 1 }
      default: { cpu: 500m, example.com/gpu: 1 }
      max: { cpu: 1, memory: 1Gi, hugepages-2Mi: 4Mi }
      maxLimitRequestRatio: { cpu: 10 }
    - { type: Pod, max: { cpu: 4 } }
    - { type: PersistentVolumeClaim, min: { storage: 1Gi } }
    - { type: example.com/image, max: { storage: 1Gi } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: every-metric }
spec:
  scaleTargetRef: { apiVersion: v1, kind: ReplicationController, name: web }
  maxReplicas: 5
  metrics:
    - type: ContainerResource
      containerResource: { name: memory, container: web, target: { type: AverageValue, averageValue: 1Gi } }
    - type: Pods
      pods:
        {
          metric: { name: requests, selector: { matchLabels: { verb: get } } },
          target: { type: AverageValue, averageValue: 10 },
        }
    - type: Object
      object:
        describedObject: { apiVersion: v1, kind: Service, name: web }
        metric: { name: hits }
        target: { type: Value, value: 2k }
    - type: External
      external: { metric: { name: queue }, target: { type: Value, value: 30 } }
  behavior:
    scaleUp: { selectPolicy: Min, policies: [{ type: Pods, value: 2, periodSeconds: 60 }] }
    scaleDown: { stabilizationWindowSeconds: 300 }
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: { name: inject }
webhooks:
  - name: inject.example.com
    admissionReviewVersions: [v2, v1]
    sideEffects: NoneOnDryRun
    reinvocationPolicy: IfNeeded
    clientConfig: { url: 'https://127.0.0.1:8443/inject' }
    matchConditions: [{ name: not-system, expression: '!request.userInfo.username.startsWith("system:")' }]
    rules:
      - { operations: ['*'], apiGroups: ['*'], apiVersions: [v1], resources: [pods/exec, pods/*, '*/scale', '*'] }
---
apiVersion: v1
kind: Node
metadata: { name: worker-1 }
spec:
  podCIDR: 10.244.1.0/24
  podCIDRs: [10.244.1.0/24, '2001:db8::/64']
  providerID: example://worker-1
  taints:
    - { key: dedicated, value: gpu, effect: NoSchedule }
    - { key: dedicated, effect: NoExecute }
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: { name: accelerators }
spec:
  devices:
    requests:
      - { name: nic, exactly: { deviceClassName: nic.example.com, allocationMode: All } }
      - name: gpu
        firstAvailable:
          - {
              name: large,
              deviceClassName: gpu.example.com,
              selectors: [{ cel: { expression: 'device.driver != ""' } }],
            }
          - { name: small, deviceClassName: gpu.example.com, count: 2 }
    constraints: [{ requests: [nic, gpu/large], matchAttribute: example.com/numa }]
    config: [{ requests: [gpu], opaque: { driver: gpu.example.com, parameters: { sharing: true } } }]
