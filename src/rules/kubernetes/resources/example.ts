/** A whole manifest for a rule's documentation. `type` is as in `apps/v1 Deployment`; `rest` follows the name's line. */
export function example(type: string, name: string, rest = ''): string {
  const [apiVersion, kind] = type.split(' ');
  return `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}${rest}\n`;
}
