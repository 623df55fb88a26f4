/** A workload for a rule's documentation. `spec` and `pod` are YAML without indentation. */
export function exampleWorkload(kind: string, { spec = '', pod = '', app = 'cart' } = {}): string {
  const indent = (text: string, spaces: string) => (text ? `${text.replace(/^/gm, spaces)}\n` : '');
  const isBatch = kind === 'Job' || kind === 'CronJob';
  const podSpec = `${isBatch ? 'restartPolicy: Never\n' : ''}containers:\n  - name: app\n    image: example.com/cart:1.4`;
  const labels = isBatch ? '' : `  metadata:\n    labels:\n      app: ${app}\n`;
  const template = `template:\n${labels}  spec:\n${indent(podSpec, '    ')}${indent(pod, '    ')}`.trimEnd();
  const selector = isBatch ? '' : `selector:\n  matchLabels:\n    app: ${app}\n`;
  const body =
    kind === 'CronJob' ? `jobTemplate:\n  spec:\n${indent(template, '    ').trimEnd()}` : selector + template;
  const header = `apiVersion: ${isBatch ? 'batch' : 'apps'}/v1\nkind: ${kind}\nmetadata:\n  name: cart\n`;
  return `${header}spec:\n${indent(spec, '  ')}${indent(body, '  ')}`;
}
