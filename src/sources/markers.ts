// The signs that a repository holds more than plain manifests.

export const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

/** Every Flux object and Argo CD Application holds one of these texts, and so does Flux's own installation. */
export const OWNER_TEXTS = ['fluxcd.io/v', 'repoURL', 'kustomize-controller:v', 'kind: FluxInstance'];

export function isKustomizationFile(path: string): boolean {
  return KUSTOMIZATION_NAMES.some((name) => isNamed(path, name));
}

export function isChartFile(path: string): boolean {
  return isNamed(path, 'Chart.yaml');
}

function isNamed(path: string, name: string): boolean {
  return path.endsWith(name) && (path.length === name.length || path[path.length - name.length - 1] === '/');
}

export function isTemplatePath(path: string): boolean {
  return /(^|\/)templates\//.test(path);
}
