// From a problem of an object to a finding on a line.
import { memoize } from '../collections.js';
import type { Config } from '../config/config.js';
import { textOf } from '../git/text.js';
import type { Comparison, Tree } from '../git/tree.js';
import { formatPath } from '../manifest/field.js';
import { applyFix } from '../manifest/fix.js';
import { describeObject, type Location, type Manifest } from '../manifest/manifest.js';
import { LineIndex } from '../manifest/text.js';
import { withoutMarks } from '../manifest/unknown.js';
import { waiversCovering, waiversIn } from '../manifest/waivers.js';
import type { Scope, SourceFault } from '../sources/scope.js';
import { keyOf, type Problem } from './problem.js';
import type { Finding, Severity } from './result.js';
import type { Rulebook } from './rulebook.js';
import { ALREADY_ON_BASE } from './severity.js';

/** A finding before those of all scopes are put together. */
export interface Sighting extends Omit<Finding, 'fingerprint' | 'scopes'> {
  scope: string;
  /** What is wrong, apart from the object and the line. */
  gist: string;
}

const LONGEST_EXCERPT = 400;

export class Placer {
  private readonly base: ReturnType<typeof readerOf>;
  private readonly head: ReturnType<typeof readerOf>;

  constructor(
    comparison: Comparison,
    private readonly config: Config,
    private readonly rulebook: Rulebook,
  ) {
    this.base = readerOf(comparison.base);
    this.head = readerOf(comparison.head);
  }

  /** Undefined where the rule is switched off. Without `after`, the object is deleted. */
  problem(
    problem: Problem,
    scope: Scope,
    before: Manifest | undefined,
    after: Manifest | undefined,
  ): Sighting | undefined {
    const manifest = (after ?? before)!;
    const { path } = problem.field;
    const at = manifest.locate(path);
    const resource = describeObject(manifest.id);
    const shownPath = withoutMarks(formatPath(path));
    const lead = `${resource}${shownPath ? `: ${shownPath}` : ''} ${problem.what}${/[.?!]$/.test(problem.what) ? '' : '.'}`;
    const source = (after ? this.head : this.base)(at.file);
    const waiver = after && this.waiverOf(at, problem.aboutUpdate ? before?.locate(path) : undefined);
    const verdict = this.settle(
      problem.rule.id,
      at,
      problem.severity,
      [lead, problem.consequence, problem.remedy],
      waiver,
    );
    if (!verdict) return undefined;

    const line = source.lines.line(at.line);
    const showable = manifest.id.kind !== 'Secret' && !at.secret && isShowable(line);
    const edited =
      showable && problem.fix && verdict.severity !== 'notice' ? applyFix(problem.fix, line, at) : undefined;
    const column = problem.fix && 'rename' in problem.fix ? (at.key?.start ?? at.column) : at.column;
    return {
      ...verdict,
      column,
      resource,
      path: shownPath,
      scope: scope.id,
      gist: keyOf(problem),
      ...(!after && { side: 'base' }),
      ...(showable && { excerpt: line }),
      ...(edited !== undefined &&
        edited !== line && { suggestion: { text: edited, keepsIntent: !('restore' in problem.fix!) } }),
    };
  }

  fault(fault: SourceFault, scope: Scope): Sighting | undefined {
    const { at, onBase } = fault;
    const rule = this.rulebook.get(fault.rule);
    const sentences = [fault.message, onBase ? ALREADY_ON_BASE : rule.consequence, rule.remedy];
    const verdict = this.settle(
      rule.id,
      at,
      onBase ? 'warning' : fault.severity,
      sentences,
      this.waiverOf(at, undefined),
    );
    const { text, lines } = this.head(at.file);
    const line = lines.line(at.line);
    // Nothing tells which lines of a broken file are a Secret's, nor what a file without a kind is.
    const showable = !at.secret && isShowable(line) && /\bkind\b/.test(text) && !/secret/i.test(text);
    const path = fault.path ? formatPath(fault.path) : null;
    return (
      verdict && {
        ...verdict,
        resource: fault.resource ?? null,
        path,
        scope: scope.id,
        gist: `${rule.id} ${fault.message}`,
        ...(showable && { excerpt: line }),
      }
    );
  }

  private settle(
    rule: string,
    { file, line, column }: Location,
    own: Severity,
    sentences: string[],
    waiver: Waiver | undefined,
  ) {
    const setting = this.rulebook.setting(rule, file);
    if (setting === 'off') return undefined;
    const waived = waiver?.counts === true;
    const severity = waived ? 'notice' : (setting ?? own);
    const message = (waived ? [sentences[0]!, waiver.note] : [...sentences, waiver?.note]).filter(Boolean).join('\n');
    return { rule, severity, message: withoutMarks(message), file, line, column };
  }

  /** `old` is the field's place on the base, for a problem whose waiver counts only in the change that adds it. */
  private waiverOf(at: Location, old: Location | undefined): Waiver | undefined {
    const { lines, waivers } = this.head(at.file);
    const reasons = waivers.length > 0 ? waiversCovering(lines, at.line) : [];
    if (reasons.length === 0) return undefined;
    if (!this.config.waivers)
      return { counts: false, note: 'The waiver does not count, as the configuration forbids waivers.' };
    const earlier = old ? waiversCovering(this.base(old.file).lines, old.line) : [];
    const count = (all: string[], reason: string) => all.filter((one) => one === reason).length;
    const isAdded = (reason: string) =>
      !earlier.includes(reason) && count(waivers, reason) > count(this.base(at.file).waivers, reason);
    const reason = old ? reasons.find(isAdded) : reasons[0];
    if (reason !== undefined) return { counts: true, note: `Waived: ${reason}` };
    return {
      counts: false,
      note: 'The waiver here is from an earlier change; give it a new reason if it is meant for this one.',
    };
  }
}

interface Waiver {
  counts: boolean;
  note: string;
}

function readerOf(tree: Tree) {
  return memoize((file: string) => {
    const text = textOf(tree.read([file]).get(file));
    return { text, lines: new LineIndex(text), waivers: waiversIn(text) };
  });
}

/** One line of JSON or of flow style can hold a Secret beside the object at fault. */
function isShowable(line: string): boolean {
  return (
    line !== '' &&
    line.length <= LONGEST_EXCERPT &&
    !(/[{[]/.test(line) && /\bSecret\b|"?(?:stringData|data)"?\s*:/.test(line))
  );
}
