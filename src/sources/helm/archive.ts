import { gunzipSync } from 'node:zlib';
import { Parser } from 'tar';
import { NotRendered } from '../render/failure.js';

/** Helm's own limit on an unpacked chart. */
const LARGEST_MB = 100;

/** The files of a packed chart, by their paths below its top folder. Links and the like are left out. */
export function unpack(archive: Buffer): Map<string, Buffer> {
  const files = new Map<string, Buffer[]>();
  try {
    const parser = new Parser({
      onReadEntry(entry) {
        const chunks: Buffer[] = [];
        if (entry.type === 'File') files.set(entry.path.slice(entry.path.indexOf('/') + 1), chunks);
        entry.on('data', (chunk) => chunks.push(chunk));
      },
    });
    parser.end(gunzipSync(archive, { maxOutputLength: LARGEST_MB * 2 ** 20 }));
  } catch {
    files.clear();
  }
  if (!files.has('Chart.yaml')) throw new NotRendered(`A packed chart is damaged, or larger than ${LARGEST_MB} MB.`);
  return new Map([...files].map(([path, chunks]) => [path, Buffer.concat(chunks)]));
}
