import { lazy } from '../../collections.js';
import type { Match } from '../discovery/match.js';
import { isTemplatePath } from '../markers.js';
import type { SideName, Workspace } from '../render/workspace.js';
import { linesOf, type Line } from './lines.js';

const SECRET_KIND = /kind["']?:\s*["']?Secret\b|secretGenerator|SecretGenerator/;
const SECRET_SECTIONS = ['data', 'stringData', 'literals'];
const SHORTEST = 3;
const LONGEST_MESSAGE = 400;
const HIDDEN = '…';

/** Keeps the values that may end up in a scope's Secrets out of what is said of it. */
export class Secrets {
  constructor(
    private readonly workspace: Workspace,
    private readonly match: Match,
    private readonly inputs: (side: SideName) => readonly string[],
  ) {}

  /** Whether any line of a file may be a secret value, though the file itself is no Secret. */
  mayLieIn(file: string): boolean {
    return this.feeders().has(file);
  }

  /** Makes one sentence of a tool's complaint. Tools dump objects and quote values, whole or cut short. */
  scrub(complaint: string): string {
    let text = complaint.replace(/`[^`]*`|(?:map|\[\]\w+)?\[(?:\d+ ){2}.*|map\[.*|\{".*|&?[\w.]+\{.*/gs, HIDDEN);
    for (const value of this.values()) if (text.includes(value)) text = text.replaceAll(value, HIDDEN);
    text = text.replace(/\s+/g, ' ').trim();
    return text.length > LONGEST_MESSAGE ? text.slice(0, LONGEST_MESSAGE) + HIDDEN : text.replace(/[.:]?$/, '.');
  }

  private readonly feeders = lazy(() => new Set((['base', 'head'] as const).flatMap((side) => this.feedersOn(side))));

  private feedersOn(side: SideName): string[] {
    const files = this.workspace[side];
    const build = this.match[side]?.build;
    const inputs = this.inputs(side);
    const used = build?.tool === 'kustomize' ? files.kustomizations.of(build) : [];
    const charts =
      build?.tool === 'helm' ? [build.remote] : used.flatMap((one) => one.charts.map(({ chart }) => chart));
    const makesSecret = (file: string) => SECRET_KIND.test(files.snapshot.text(file));
    // What a packed or remote chart does with its values cannot be seen from here.
    const isOpaque =
      charts.some((chart) => typeof chart === 'object') || inputs.some((file) => /(Chart\.lock|\.tgz)$/.test(file));
    const passesValues = charts.length > 0 || typeof build?.variables === 'object';
    const isValues = (file: string) => !isTemplatePath(file) && !file.endsWith('Chart.yaml');
    const ofValues = passesValues && (isOpaque || inputs.some(makesSecret)) ? inputs.filter(isValues) : [];
    const isOwners = (file: string) => !files.inputsOf(build!).includes(file);
    return [...used.flatMap((one) => one.secretFiles), ...(charts.length > 0 ? ofValues : ofValues.filter(isOwners))];
  }

  /** Longest first, so that no part of one is left. */
  private readonly values = lazy(() => {
    const values = (['base', 'head'] as const).flatMap((side) =>
      this.inputs(side).flatMap((file) => {
        const text = this.workspace[side].snapshot.text(file);
        if (!this.mayLieIn(file) && !text.includes('ecret')) return [];
        const isSecret = ({ keys, text: written }: Line) =>
          this.mayLieIn(file) || keys.some((key) => SECRET_SECTIONS.includes(key)) || /data|literals/i.test(written);
        return linesOf(file, text)
          .filter(isSecret)
          .flatMap(({ value }) => [value, ...wordsOfFlow(value)]);
      }),
    );
    return [...new Set(values)].filter((value) => value.length >= SHORTEST).sort((a, b) => b.length - a.length);
  });
}

function wordsOfFlow(value: string): string[] {
  return /^[[{]/.test(value) ? value.split(/[\s,:=[\]{}"']+/) : [];
}
