// The manifests of a made-up application. `edit` is 0 on the base and 1 at the head.

const metadata = (name: string) => `metadata:
  name: ${name}
  namespace: team-${name.length}
  labels:
    app.kubernetes.io/name: ${name}
    app.kubernetes.io/part-of: shop
    app.kubernetes.io/managed-by: gitops
`;

export const deployment = (name: string, edit = 0) => `apiVersion: apps/v1
kind: Deployment
${metadata(name)}spec:
  replicas: 2
  selector:
    matchLabels:
      app: ${name}
  template:
    metadata:
      labels:
        app: ${name}
    spec:
      serviceAccountName: ${name}
      containers:
        - name: main
          image: registry.example.com/shop/${name}:1.${edit}.0
          args: ["--listen", ":8080"]
          ports:
            - name: http
              containerPort: 8080
          env:
            - name: LOG_LEVEL
              value: info
          envFrom:
            - configMapRef:
                name: ${name}
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
            limits:
              memory: 256Mi
          readinessProbe:
            httpGet:
              path: /ready
              port: http
`;

const service = (name: string, edit = 0) => `apiVersion: v1
kind: Service
${metadata(name)}spec:
  selector:
    app: ${name}
  ports:
    - name: http
      port: ${80 + edit}
      targetPort: http
`;

const configMap = (name: string, edit = 0) => `apiVersion: v1
kind: ConfigMap
${metadata(name)}data:
  CACHE_SECONDS: "${60 + edit}"
  DATABASE_HOST: ${name}-db.internal.example.com
  settings.ini: |
    [server]
    workers = 4
    timeout = 30
`;

const ingress = (name: string, edit = 0) => `apiVersion: networking.k8s.io/v1
kind: Ingress
${metadata(name)}spec:
  ingressClassName: nginx
  rules:
    - host: ${name}.example.com
      http:
        paths:
          - path: /v${edit}
            pathType: Prefix
            backend:
              service:
                name: ${name}
                port:
                  name: http
`;

const cronJob = (name: string, edit = 0) => `apiVersion: batch/v1
kind: CronJob
${metadata(name)}spec:
  schedule: "${edit} 3 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: OnFailure
          containers:
            - name: report
              image: registry.example.com/shop/${name}:1.0.0
              command: [report, --daily]
`;

export const KINDS = Object.entries({ deployment, service, configmap: configMap, ingress, cronjob: cronJob });

export function definition(n: number, fields: number): string {
  const field = (i: number) => `                field${i}:
                  type: string
                  maxLength: 64
                  description: A setting of the widget, which its controller reads on every pass.
`;
  return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.g${n}.example.com
spec:
  group: g${n}.example.com
  scope: Namespaced
  names: { plural: widgets, kind: Widget }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations:
                - rule: self.field0 == oldSelf.field0
              properties:
${Array.from({ length: fields }, (_, i) => field(i)).join('')}`;
}

export const widget = (edit: number) =>
  `apiVersion: g0.example.com/v1\nkind: Widget\n${metadata('widget')}spec:\n  field0: fixed\n  field1: v${edit}\n`;
