/** Whether a rule's `kinds`, each such as `Deployment` or `apps/Deployment`, take in a kind. */
export function namesKind(kinds: readonly string[], { group, kind }: { group: string; kind: string }): boolean {
  return kinds.includes(kind) || kinds.includes(`${group || 'core'}/${kind}`);
}
