import { lazy, memoize } from '../../collections.js';
import { Field, type FieldPath } from '../../manifest/field.js';
import { sameJson, type JsonObject } from '../../manifest/json.js';
import { identify, type Location } from '../../manifest/manifest.js';
import { recognise } from '../../manifest/recognise.js';
import { isYamlOrJson } from '../../manifest/file-names.js';
import { targetOf, type Match } from '../discovery/match.js';
import { homeOf } from '../render/account.js';
import type { BrokenBuild } from '../render/failure.js';
import type { SideName, Workspace } from '../render/workspace.js';
import { clueOf, differences, isAboutAnother, likeness, namesVersion, type Clue } from './evidence.js';
import { editsBetween, linesOf, type Edit, type Line } from './lines.js';
import { Secrets } from './secrets.js';

/** A rendered object, as it was before the change, and the file that chiefly defines it. */
interface Subject {
  object: JsonObject;
  old: JsonObject | undefined;
  file: string;
}

/** Finds the line to edit for a rendered field. No tool tells, so it is the likeliest of the lines that could be it. */
export class Locator {
  readonly secrets: Secrets;

  constructor(
    private readonly workspace: Workspace,
    private readonly match: Match,
    private readonly touched: readonly string[],
  ) {
    this.secrets = new Secrets(workspace, match, (side) => this.inputs(side));
  }

  field(side: SideName, subject: Subject, path: FieldPath): Location {
    const [field, old] = [new Field(subject.object).at(path), new Field(subject.old).at(path)];
    const written = this.written(side, subject, field);
    const line =
      (subject.old && this.editFor(subject, field, old, true)) ?? this.sourceOf(side, subject, field, written);
    // The field may be refused only because the change edited one nearby.
    const isUntouched = !this.workspace.comparison.changed.has(line?.file ?? subject.file);
    const nearby = path.slice(0, Math.max(1, path.length - 3));
    const edit =
      subject.old && isUntouched ? this.editFor(subject, field.root.at(nearby), old.root.at(nearby), false) : undefined;
    const found = edit ?? line;
    if (written && (!found || (found.file === written.file && found.number === written.line)))
      return this.guarded(written);
    return this.place(found, subject.file);
  }

  /** The edit that the failure speaks of; else the place that it names, if the change has no better one. */
  failure({ message, culprit }: BrokenBuild): Location {
    const { snapshot } = this.workspace.head;
    const { changed } = this.workspace.comparison;
    const home = homeOf(this.workspace, targetOf(this.match));
    const written = /line (\d+):.* in File: (\S+)/.exec(message);
    const file = culprit?.file ?? this.touched.find((one) => one.endsWith(written?.[2]?.replace(/^[./]+/, '') ?? '\0'));
    const number = culprit?.line ?? (culprit ? undefined : snapshot.source(file ?? '').failure?.at.line);
    const named = culprit?.path && file ? snapshot.source(file).documents[0]?.locate(culprit.path) : undefined;
    const at = named ?? (file !== undefined && number ? { file, line: number, column: 1 } : undefined);
    const isEdited = at && this.edits().some(({ line }) => line.file === at.file && line.number === at.line);
    if (at && isEdited) return this.guarded(at);

    const mentioned = ({ line }: Edit) =>
      [line.value, line.hasKey ? (line.keys.at(-1) ?? '') : '', line.file.slice(line.file.lastIndexOf('/') + 1)]
        .filter((word) => word.length > 2 && message.includes(word))
        .reduce((sum, word) => sum + word.length, 0);
    const edit = best(this.edits(), mentioned);
    if (at && (changed.has(at.file) || !edit) && !(edit?.line.file === at.file && !number)) {
      if (named || changed.has(at.file) || this.edits().length === 0) return this.guarded(at);
    }
    const fallback = this.edits().find(({ line }) => line.file === file) ?? this.edits()[0];
    return this.place((edit ?? fallback)?.line, file ?? home);
  }

  private readonly inputs = memoize((side: SideName): string[] => {
    const target = this.match[side];
    if (!target) return [];
    const { snapshot } = this.workspace[side];
    const files = [
      ...new Set([...this.workspace[side].inputsOf(target.build), target.owner?.file ?? '', ...this.touched]),
    ];
    const present = files.filter((file) => snapshot.tree.has(file));
    snapshot.preload(present);
    return present;
  });

  private readonly lines = memoize((side: SideName) =>
    memoize((file: string) => linesOf(file, this.workspace[side].snapshot.text(file))),
  );

  private readonly edits = lazy((): Edit[] => {
    const files = this.inputs('head').filter((file) => this.workspace.comparison.changed.has(file));
    return files.flatMap((file) => editsBetween(this.lines('base')(file), this.lines('head')(file)));
  });

  /** Where a value changes, some edit must be the cause: with `anyEdit`, one is given even if none looks like it. */
  private editFor({ object, file }: Subject, field: Field, old: Field, anyEdit: boolean): Line | undefined {
    if (sameJson(field.value, old.value)) return undefined;
    const id = identify(object);
    const [added, removed] = [differences(field, old), differences(old, field)];
    const edits = this.edits().filter(({ line }) => !isAboutAnother(line, id));
    const alike = best(edits, (edit) =>
      edit.removed ? 0.6 * likeness(edit.line, removed, id) : likeness(edit.line, added, id),
    );
    if (alike || !anyEdit) return alike?.line;
    // What no line spells out most likely comes with a new version of a chart or a base.
    const weight = ({ line, removed: gone }: Edit) =>
      1 + 2 * Number(namesVersion(line)) + Number(line.file === file) + Number(!gone) / 2 - line.number / 1e9;
    return best(edits, weight)?.line;
  }

  private sourceOf(
    side: SideName,
    { object, file }: Subject,
    field: Field,
    written: Location | undefined,
  ): Line | undefined {
    const id = identify(object);
    const clue: Clue = clueOf(field);
    const { text } = this.workspace[side].snapshot;
    const { changed } = this.workspace.comparison;
    // An absent field is to be written where the object is defined, and a map or a list is shown there.
    if (clue.value === undefined && written) return undefined;
    const mayHold = (input: string) =>
      input === file || changed.has(input) || (clue.value !== undefined && text(input).includes(clue.value));
    const lines = this.inputs(side).filter(mayHold).flatMap(this.lines(side));
    return best(lines, (line) => {
      const score = isAboutAnother(line, id) ? 0 : likeness(line, [clue], id);
      const isWritten = line.file === written?.file && line.number === written.line;
      return score && score + Number(isWritten) + Number(line.file === file) / 4 + Number(changed.has(line.file)) / 8;
    });
  }

  /** The exact place in the object's own file, where that is YAML. It is safe to edit only if it holds the final value. */
  private written(side: SideName, { object, file }: Subject, field: Field): Location | undefined {
    if (!isYamlOrJson(file)) return undefined;
    const { kind, name } = identify(object);
    const ofKind = recognise(this.workspace[side].snapshot.source(file)).manifests.filter(({ id }) => id.kind === kind);
    const manifest = best(ofKind, ({ id }) => (name.includes(id.name) ? id.name.length : 0) + 0.5);
    const at = manifest?.locate(field.path);
    if (!at || sameJson(new Field(manifest?.object).at(field.path).value, field.value)) return at;
    return { file: at.file, line: at.line, column: at.column };
  }

  private place(line: Line | undefined, otherwise: string): Location {
    return this.guarded(
      line ? { file: line.file, line: line.number, column: line.column } : { file: otherwise, line: 1, column: 1 },
    );
  }

  private guarded(at: Location): Location {
    return this.secrets.mayLieIn(at.file) ? { ...at, secret: true } : at;
  }
}

/** The last of the items with the highest score, if that is above zero. Later inputs override earlier ones. */
function best<T>(items: readonly T[], scoreOf: (item: T) => number): T | undefined {
  let found: T | undefined;
  let highest = Number.MIN_VALUE;
  for (const item of items) {
    const score = scoreOf(item);
    if (score >= highest) [found, highest] = [item, score];
  }
  return found;
}
