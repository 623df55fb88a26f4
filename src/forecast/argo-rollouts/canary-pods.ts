import type { Release } from '../../formats/release.js';

export interface CanaryPods {
  canary: number;
  stable: number;
}

/** Without a traffic router, the controller comes as near to a weight as whole pods allow. */
export function podsForWeight(replicas: number, weight: number, canSurge: boolean, release: Release): CanaryPods {
  const exact = (replicas * weight) / 100;
  if (!release.atLeast('1.2')) return { canary: Math.ceil(exact), stable: Math.ceil(replicas - exact) };
  const oneSideMayBeEmpty = weight === 0 || weight === 100 || (replicas === 1 && !canSurge);
  const [up, down] = [Math.ceil(exact), Math.floor(exact)];
  const options: { canary: number; total: number }[] = [];
  for (const total of canSurge ? [replicas, replicas + 1] : [replicas]) {
    if (up < total || oneSideMayBeEmpty) options.push({ canary: up, total });
    const tied = (total * weight) % 100 === 50;
    if (!tied && (down > 0 || oneSideMayBeEmpty)) options.push({ canary: down, total });
  }
  const miss = ({ canary, total }: (typeof options)[number]) => Math.abs((canary * 100) / total - weight);
  const { canary, total } = options.toSorted((a, b) => miss(a) - miss(b))[0] ?? { canary: 0, total: replicas };
  return { canary, stable: total - canary };
}
