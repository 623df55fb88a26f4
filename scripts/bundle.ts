// Builds dist/: `npm run bundle`, or `npm run bundle -- action` for one entry.
import { minifySync } from '@swc/core';
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { licencesOf } from './licences.js';
import { tune } from './tune-bundle.js';

type Ncc = (
  input: string,
  options: object,
) => Promise<{
  code: string;
  assets: Record<string, { source: string | Buffer }>;
  stats: { compilation: { fileDependencies: Iterable<string> } };
}>;

const require = createRequire(import.meta.url);
const ncc = require('@vercel/ncc') as Ncc;
const ENTRIES = { cli: 'cli.js', action: 'action.js', library: 'index.js' };
const PUBLIC_TYPES = ['index', 'check', 'errors', 'options', 'verdict/result'];
const wanted = process.argv.slice(2);

/** ncc would minify only the entry, and not the chunks. One entry alone stays readable, for a profiler. */
function finish(file: string, code: string): string {
  const compact = wanted.length > 0 ? code : minifySync(code, { module: true, compress: false, mangle: true }).code;
  return tune(compact, file !== 'index.js');
}

rmSync('.build', { recursive: true, force: true });
execFileSync(process.execPath, [require.resolve('typescript/bin/tsc'), '-p', 'tsconfig.build.json'], {
  stdio: 'inherit',
});

for (const [name, entry] of Object.entries(ENTRIES)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  const options = {
    cache: false,
    quiet: true,
    target: 'es2022',
    filterAssetBase: resolve('.build/none'),
  };
  const { code, assets, stats } = await ncc(resolve('.build', entry), options);
  rmSync(`dist/${name}`, { recursive: true, force: true });
  for (const [file, { source }] of Object.entries({ ...assets, 'index.js': { source: code } })) {
    mkdirSync(dirname(`dist/${name}/${file}`), { recursive: true });
    writeFileSync(`dist/${name}/${file}`, file.endsWith('.js') ? finish(file, source.toString()) : source);
  }
  writeFileSync(`dist/${name}/licenses.txt`, licencesOf(stats.compilation.fileDependencies));
  if (name === 'cli') chmodSync('dist/cli/index.js', 0o755);
}

rmSync('dist/types', { recursive: true, force: true });
for (const name of PUBLIC_TYPES) cpSync(`.build/${name}.d.ts`, `dist/types/${name}.d.ts`);
