apiVersion: v1
kind: Service
metadata:
  name: front
  annotations:
    service.kubernetes.io/topology-mode: Auto
    service.kubernetes.io/topology-aware-hints: Auto
    service.beta.kubernetes.io/load-balancer-source-ranges: 192.0.2.0/24, 2001:db8::/64
  finalizers: [example.com/balancer]
  ownerReferences:
    - { apiVersion: example.com/v1, kind: Gateway, name: front, uid: 7d0c1f0e-1, controller: true }
    - { apiVersion: v1, kind: ConfigMap, name: front, uid: 7d0c1f0e-2 }
spec:
  type: LoadBalancer
  loadBalancerClass: example.com/l4
  externalTrafficPolicy: Local
  externalIPs: [192.0.2.10]
  allocateLoadBalancerNodePorts: false
  sessionAffinity: ClientIP
  sessionAffinityConfig: { clientIP: { timeoutSeconds: 600 } }
  selector: { app: front }
  ports:
    - { name: dns-tcp, port: 53, protocol: TCP, targetPort: dns, appProtocol: example.com/dns }
    - { name: dns-udp, port: 53, protocol: UDP, targetPort: 5353 }
---
apiVersion: v1
kind: Service
metadata: { name: pinned }
spec:
  type: NodePort
  clusterIP: 10.96.7.7
  clusterIPs: [10.96.7.7]
  ipFamilies: [IPv4]
  ipFamilyPolicy: PreferDualStack
  internalTrafficPolicy: Local
  selector: { app: pinned }
  ports:
    - { name: quic, port: 443, protocol: UDP, nodePort: 30043 }
    - { name: tls, port: 443, protocol: TCP, nodePort: 30043 }
    - { name: plain, port: 80, nodePort: 30044 }
---
apiVersion: v1
kind: Service
metadata: { name: manual }
spec:
  clusterIP: None
  ports: [{ port: 5432 }]
---
apiVersion: v1
kind: Service
metadata: { name: both-families }
spec:
  clusterIP: None
  ipFamilyPolicy: RequireDualStack
  ipFamilies: [IPv6, IPv4]
---
apiVersion: v1
kind: Service
metadata: { name: alias }
spec:
  type: ExternalName
  externalName: db.example.com.
  ports: [{ port: 5432 }]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: six }
addressType: IPv6
endpoints:
  - addresses: ['2001:db8::1', '2001:db8::a:0:0:1']
    hostname: db-0
    nodeName: worker-1.example.com
    zone: east-1
    conditions: { ready: true }
    hints: { forZones: [{ name: east-1 }, { name: east-2 }] }
    targetRef: { kind: Pod, name: db-0 }
ports:
  - { name: sql, port: 5432, protocol: TCP, appProtocol: postgresql }
  - { port: 9187 }
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: named }
addressType: FQDN
endpoints: [{ addresses: [db.example.com] }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: site
  annotations: { kubernetes.io/ingress.class: nginx }
spec:
  ingressClassName: nginx
  defaultBackend: { resource: { apiGroup: example.com, kind: Bucket, name: assets } }
  tls: [{ hosts: ['*.example.com', example.com], secretName: site-tls }]
  rules:
    - host: '*.example.com'
      http:
        paths:
          - { path: /api/v1, pathType: Exact, backend: { service: { name: api, port: { name: http } } } }
          - { path: /(.*), pathType: ImplementationSpecific, backend: { service: { name: web, port: { number: 80 } } } }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: ranges }
spec:
  podSelector: { matchExpressions: [{ key: tier, operator: In, values: [web] }] }
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{ namespaceSelector: {}, podSelector: { matchLabels: { app: proxy } } }]
      ports: [{ port: http }]
  egress:
    - to:
        - ipBlock: { cidr: 10.0.0.0/8, except: [10.1.0.0/16] }
        - ipBlock: { cidr: '2001:db8::/32', except: ['2001:db8:1::/48'] }
      ports: [{ protocol: UDP, port: 8000, endPort: 9000 }]
