import type { Finding } from '../verdict/result.js';
import { digest } from './marker.js';
import type { Place } from './placement.js';

/** The most open comments that one step keeps on a pull request, over all its runs. The summary has the rest. */
const MOST_COMMENTS = 30;

/** One of our comments about a finding, as it stands on GitHub. */
export interface Posted {
  commentId: number;
  /** The `id` of its marker. */
  findingId: string;
  body: string;
  path: string;
  /** Undefined once GitHub calls the comment outdated. */
  line: number | undefined;
  answered: boolean;
}

export interface Wanted {
  finding: Finding;
  place: Place | undefined;
  body: string;
}

export interface Plan {
  add: (Wanted & { place: Place })[];
  edit: { comment: Posted; body: string }[];
  /** Not `fixed` where another comment speaks for the finding. */
  retire: { comment: Posted; fixed: boolean }[];
  /** The findings whose comment is already on their line. */
  inPlace: Finding[];
}

function isAt(comment: Posted, place: Place | undefined): boolean {
  return comment.path === place?.path && comment.line === place.line;
}

/** The writes that turn what is posted into what is wanted. Planning again after them gives none. */
export function planReview(wanted: readonly Wanted[], posted: readonly Posted[]): Plan {
  const plan: Plan = { add: [], edit: [], retire: [], inPlace: [] };
  const unclaimed = new Set(posted);
  const current = new Set<string>();

  for (const { finding, place, body } of wanted) {
    const id = digest(finding.fingerprint);
    current.add(id);
    // Two runs at once can each post the finding. Then the comment with replies is the one to keep.
    const usable = posted.filter(
      (comment) => comment.findingId === id && (comment.body === body || !place || isAt(comment, place)),
    );
    const comment = usable.find(({ answered }) => answered) ?? usable[0];
    if (comment) {
      unclaimed.delete(comment);
      if (comment.body !== body) plan.edit.push({ comment, body });
      if (isAt(comment, place)) plan.inPlace.push(finding);
    } else if (place && finding.severity !== 'notice') {
      plan.add.push({ finding, place, body });
    }
  }

  const kept = posted.length - unclaimed.size;
  plan.add = plan.add.slice(0, Math.max(0, MOST_COMMENTS - kept));
  plan.retire = [...unclaimed].map((comment) => ({ comment, fixed: !current.has(comment.findingId) }));
  return plan;
}
