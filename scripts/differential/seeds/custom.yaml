# Model-written. A custom resource with each way in which its parts can be merged.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: queues.example.com }
spec:
  group: example.com
  scope: Namespaced
  names: { plural: queues, kind: Queue }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [engine]
              x-kubernetes-validations:
                - rule: "!has(self.retention) || self.engine == 'log'"
              properties:
                engine:
                  type: string
                  enum: [log, memory]
                  x-kubernetes-validations: [{ rule: self == oldSelf }]
                replicas: { type: integer, minimum: 1, maximum: 9, default: 3 }
                owner: { type: string, nullable: true, maxLength: 20, pattern: '^[a-z]+$' }
                retention:
                  type: object
                  properties:
                    days: { type: integer, minimum: 1 }
                    size: { x-kubernetes-int-or-string: true }
                zones: { type: array, maxItems: 3, items: { type: string }, x-kubernetes-list-type: set }
                tags: { type: object, additionalProperties: { type: string } }
                listeners:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [port, protocol]
                  items:
                    type: object
                    required: [port]
                    properties:
                      port: { type: integer }
                      protocol: { type: string, default: TCP }
                      tls: { type: object, x-kubernetes-map-type: atomic, properties: { secret: { type: string } } }
                extra: { type: object, x-kubernetes-preserve-unknown-fields: true }
---
apiVersion: example.com/v1
kind: Queue
metadata: { name: orders, labels: { team: shop } }
spec:
  engine: log
  replicas: 5
  owner: shop
  retention: { days: 7 }
  zones: [a, b]
  tags: { tier: gold }
  listeners: [{ port: 5672, tls: { secret: login } }, { port: 5672, protocol: UDP }]
  extra: { flags: [fast], nested: { depth: 1 } }
