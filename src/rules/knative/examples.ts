// Manifests for the rules' documentation.

function manifest(apiVersion: string, kind: string, name: string, rest: string): string {
  return `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\n${rest}\n`;
}

/** `rest` follows the name. */
export function serving(kind: string, name: string, rest: string, version = 'v1'): string {
  return manifest(`serving.knative.dev/${version}`, kind, name, rest);
}

export function autoscaler(rest: string): string {
  return manifest('autoscaling.internal.knative.dev/v1alpha1', 'PodAutoscaler', 'cart-00001', rest);
}

const indented = (text: string | undefined, depth: number) =>
  text ? `\n${text.replace(/^/gm, ' '.repeat(depth))}` : '';

interface ServiceParts {
  metadata?: string;
  template?: string;
  pod?: string;
  container?: string;
  image?: string;
  traffic?: string;
}

/** A Service with lines added to its metadata, to the template's metadata, to the pod, the container and the traffic. */
export function service({
  metadata,
  template,
  pod,
  container,
  image = 'example.com/cart:1.0',
  traffic,
}: ServiceParts): string {
  const lines = [
    indented(metadata, 2),
    '\nspec:\n  template:',
    template ? `\n    metadata:${indented(template, 6)}` : '',
    `\n    spec:${indented(pod, 6)}`,
    `\n      containers:\n        - image: ${image}${indented(container, 10)}`,
    traffic ? `\n  traffic:${indented(traffic, 4)}` : '',
  ];
  return serving('Service', 'cart', lines.join('').slice(1));
}

export function onRelease(release: string): Record<string, string> {
  return { '.preapply.yaml': `versions:\n  knative: '${release}'\n` };
}
