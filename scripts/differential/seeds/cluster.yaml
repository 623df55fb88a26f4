# Model-written. Kinds and versions that the recorded cases lack.
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: { name: cart }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: cart }
  minReplicas: 2
  maxReplicas: 5
  targetCPUUtilizationPercentage: 70
---
apiVersion: v1
kind: Endpoints
metadata: { name: database }
subsets:
  - addresses: [{ ip: 192.0.2.10, hostname: primary }]
    notReadyAddresses: [{ ip: 192.0.2.11 }]
    ports: [{ name: sql, port: 5432 }, { name: metrics, port: 9187, protocol: TCP }]
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: { name: leader }
spec: { holderIdentity: one, leaseDurationSeconds: 15, renewTime: '2025-01-31T12:00:00.000000Z' }
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v1beta1.metrics.example.com }
spec:
  group: metrics.example.com
  version: v1beta1
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: true
  service: { namespace: monitoring, name: metrics, port: 443 }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: replica-limit }
spec:
  failurePolicy: Fail
  paramKind: { apiVersion: v1, kind: ConfigMap }
  matchConstraints:
    resourceRules: [{ apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments] }]
  matchConditions: [{ name: not-system, expression: "request.namespace != 'kube-system'" }]
  variables: [{ name: replicas, expression: object.spec.replicas }]
  validations: [{ expression: variables.replicas <= 5, message: too many replicas, reason: Invalid }]
  auditAnnotations: [{ key: count, valueExpression: string(object.spec.replicas) }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: replica-limit }
spec:
  policyName: replica-limit
  validationActions: [Deny, Audit]
  paramRef: { name: limits, namespace: policies, parameterNotFoundAction: Deny }
  matchResources: { namespaceSelector: { matchLabels: { stage: test } } }
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: { name: batch }
spec:
  priorityLevelConfiguration: { name: batch }
  matchingPrecedence: 8000
  distinguisherMethod: { type: ByUser }
  rules:
    - subjects:
        - { kind: ServiceAccount, serviceAccount: { name: runner, namespace: batch } }
        - { kind: Group, group: { name: runners } }
      resourceRules: [{ verbs: [list], apiGroups: [''], resources: [pods], namespaces: [batch] }]
      nonResourceRules: [{ verbs: [get], nonResourceURLs: [/healthz] }]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: { name: batch }
spec:
  type: Limited
  limited:
    nominalConcurrencyShares: 10
    lendablePercent: 20
    limitResponse: { type: Queue, queuing: { queues: 16, handSize: 4, queueLengthLimit: 50 } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: { name: fast }
driverName: disk.example.com
parameters: { iops: '3000' }
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: { name: extra }
spec: { cidrs: [10.112.0.0/16] }
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: gpu.example.com }
spec:
  selectors: [{ cel: { expression: "device.driver == 'gpu.example.com'" } }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: { name: gpu }
spec:
  spec:
    devices:
      requests: [{ name: gpu, exactly: { deviceClassName: gpu.example.com, allocationMode: ExactCount, count: 2 } }]
      constraints: [{ requests: [gpu], matchAttribute: gpu.example.com/model }]
