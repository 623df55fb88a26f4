import { code } from '../report/markdown-text.js';
import type { Inputs } from './inputs.js';
import { digest } from './marker.js';

const MOST_LABELS = 4;

/** Tells the comments of one step from those of the other steps, jobs and shards on a pull request. */
export interface Identity {
  key: string;
  /** Markdown. Empty for a step with no inputs. */
  label: string;
}

/** Only inputs that are set take part, so that adding an input to the Action changes no existing key. */
function distinctions({ commentKey, workingDirectory, paths, config, base, all, failOn, strict }: Inputs): string[] {
  if (commentKey !== undefined) return [commentKey];
  return [
    workingDirectory !== '.' && `in ${workingDirectory}`,
    ...paths.toSorted(),
    config !== undefined && `config: ${config}`,
    // A commit comes from an expression, and is another one on the next push.
    base !== undefined && !/^[0-9a-f]{40,}$/.test(base) && `base: ${base}`,
    all && 'all',
    failOn !== undefined && `fail-on: ${failOn}`,
    strict !== undefined && `strict: ${strict}`,
  ].filter((part) => part !== false);
}

export function identityOf(inputs: Inputs): Identity {
  const { shard } = inputs;
  const parts = [...(shard ? [`shard ${shard.index}/${shard.count}`] : []), ...distinctions(inputs)];
  const labels = parts.slice(0, MOST_LABELS).map(code);
  return { key: digest(parts.join('\n')), label: [...labels, ...(parts.length > MOST_LABELS ? ['…'] : [])].join(', ') };
}
