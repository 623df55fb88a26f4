import { CannotRunError } from '../errors.js';
import { Git } from '../git/git.js';

/** How far a shallow clone is deepened, step by step, to find a merge base. The last is git's "all of it". */
const DEPTHS = [50, 1000, 2 ** 31 - 1];

export class FetchError extends CannotRunError {}

/** The job's clone, which by default holds one commit and none of its parents. */
export class Checkout {
  private constructor(
    /** At the repository's root. */
    readonly git: Git,
    /** The commit that is checked out. */
    readonly commit: string,
    private readonly shallow: boolean,
  ) {}

  static async open(cwd: string, env: Readonly<Record<string, string>>): Promise<Checkout> {
    const args = ['rev-parse', '--is-shallow-repository', 'HEAD', '--show-toplevel'];
    const { status, stdout, stderr } = await new Git(cwd, env).attempt(...args);
    const [shallow, commit = '', root = ''] = stdout.split('\n');
    if (status === 0) return new Checkout(new Git(root, env), commit, shallow === 'true');
    throw new CannotRunError(
      `git finds no checkout in ${cwd} (${firstLine(stderr)}); run actions/checkout before this step, with git installed.`,
    );
  }

  /** Read from the commit itself, as `^1` fails at the edge of a shallow clone. */
  async parentsOf(commit: string): Promise<string[]> {
    const [header = ''] = (await this.git.run('cat-file', 'commit', commit)).split('\n\n', 1);
    return header.match(/(?<=^parent )\w+$/gm) ?? [];
  }

  /** Makes sure that the clone holds these commits. */
  async require(...commits: string[]): Promise<void> {
    // Without `--missing`, a partial clone would fetch each absent commit with all its history.
    const flags = ['--no-walk', '--ignore-missing', '--missing=allow-any'];
    const present = await this.git.run('rev-list', ...flags, '--end-of-options', ...commits, '--');
    const absent = commits.filter((commit) => !present.includes(commit));
    if (absent.length > 0) await this.fetch(absent, 1);
  }

  /** The commit that a name stands for: in the clone if it is there, and else on the server. */
  async resolve(name: string): Promise<string> {
    for (const candidate of [`refs/remotes/origin/${name}`, name]) {
      const { status, stdout } = await this.git.attempt(
        'rev-parse',
        '-q',
        '--verify',
        '--end-of-options',
        `${candidate}^{commit}`,
      );
      if (status === 0) return stdout.trim();
    }
    return this.fetchTip(name.replace(/^origin\//, ''));
  }

  /** The commit that a ref has on the server now. */
  async fetchTip(ref: string): Promise<string> {
    await this.fetch([ref], 1);
    return (await this.git.run('rev-parse', 'FETCH_HEAD^{commit}')).trim();
  }

  async mergeBase(one: string, other: string): Promise<string> {
    const depths = this.shallow ? [...DEPTHS] : [];
    for (;;) {
      const { status, stdout } = await this.git.attempt('merge-base', one, other);
      if (status === 0) return stdout.trim();
      const depth = depths.shift();
      if (depth === undefined) {
        throw new CannotRunError(
          `${one} and ${other} share no history; set the input \`base\` to an ancestor, or \`all\` to true.`,
        );
      }
      await this.fetch([one, other], depth);
    }
  }

  private async fetch(refs: readonly string[], depth: number): Promise<void> {
    // `--depth` would cut the history of a full clone, which later steps may need.
    const flags = [
      '--no-tags',
      '--no-recurse-submodules',
      '--no-auto-gc',
      ...(this.shallow ? [`--depth=${depth}`] : []),
    ];
    const attempt = () => this.git.attempt('fetch', '--quiet', ...flags, '--end-of-options', 'origin', ...refs);
    // A second try keeps one dropped connection from failing the check.
    if ((await attempt()).status === 0) return;
    const { status, stderr } = await attempt();
    if (status === 0) return;
    throw new FetchError(
      `Could not fetch ${refs.join(' and ')} (${firstLine(stderr)}); check that it exists and that the token has \`contents: read\`.`,
    );
  }
}

function firstLine(stderr: string): string {
  return stderr
    .trim()
    .split('\n', 1)
    .join('')
    .replace(/^fatal: /, '');
}
