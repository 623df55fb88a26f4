import { recognise } from '../../manifest/recognise.js';
import { SourceFile } from '../../manifest/source-file.js';
import type { Built } from './build.js';
import { BrokenBuild, NotRendered } from './failure.js';

/** Reads what a tool printed. `file` is its source, where the tool tells. */
export function objectsIn(output: string, file?: string): Built[] {
  const source = new SourceFile(file ?? '', output);
  const subject = `The output of ${file ?? 'the build'}`;
  const culprit = file === undefined ? undefined : { file };
  if (source.failure) {
    const message = `${subject} cannot be read: ${source.failure.reason}.`;
    throw source.failure.overLimit ? new NotRendered(message) : new BrokenBuild(message, culprit);
  }
  const { manifests, strays } = recognise(source);
  if (strays.some(({ resembles }) => resembles)) {
    throw new BrokenBuild(`${subject} holds a document without an apiVersion or a kind.`, culprit);
  }
  return manifests.map(({ object, duplicateKeys }) => ({ object, file, duplicateKeys }));
}
