// Compiles src/schema/*/data/ into dist/schemas/: for each package of types, its shapes and its validators.
// Other data, and its licence, is copied as `<folder>-<name>`. Does nothing where the output is fresh.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { compiledDirectory, type CompiledPackage } from '../src/schema/compiled.js';
import { packageOf, type TypeShape } from '../src/schema/type-shape.js';

const COMPILER = ['scripts/compile-schemas.ts', 'scripts/schemas/validator-code.ts', 'node_modules/ajv/package.json'];

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (path: string) => readFileSync(join(root, path), 'utf8');
const sources = readdirSync(join(root, 'src/schema'), { recursive: true, encoding: 'utf8' })
  .map((path) => path.split(/[\\/]/))
  .filter(([, folder, name]) => folder === 'data' && name !== undefined)
  .sort()
  .map(([system = '', , name = '']) => ({
    system,
    name,
    text: read(`src/schema/${system}/data/${name}`),
  }));

const output = compiledDirectory();
const stampFile = join(output, 'stamp');
const stamp = createHash('sha256')
  .update(JSON.stringify([sources, COMPILER.map(read)]))
  .digest('hex');

if (!existsSync(stampFile) || readFileSync(stampFile, 'utf8') !== stamp) {
  const files = await compile();
  rmSync(output, { recursive: true, force: true });
  mkdirSync(output, { recursive: true });
  for (const [name, content] of files) writeFileSync(join(output, name), content);
  writeFileSync(stampFile, stamp);
}

async function compile(): Promise<Map<string, string>> {
  const { validatorCode } = await import('./schemas/validator-code.js');
  const files = new Map<string, string>();
  const types = new Map<string, { shape: TypeShape; system: string }>();
  for (const { system, name, text } of sources) {
    if (name !== 'types.json')
      files.set(`${system}-${name}`, name.endsWith('.json') ? JSON.stringify(JSON.parse(text)) : text);
    else
      for (const [type, shape] of Object.entries(JSON.parse(text) as Record<string, TypeShape>))
        types.set(type, { shape, system });
  }
  const packages = new Map<string, CompiledPackage>();
  for (const [type, { shape, system }] of types) {
    for (const [, target = ''] of JSON.stringify(shape).matchAll(/"\$ref":"([^"]*)"/g)) {
      if (!types.has(target)) throw new Error(`${type} refers to ${target}, which is in no data/types.json`);
    }
    const name = packageOf(type);
    const before = files.get(`${name}.validators`) ?? '';
    const after = `${before}${validatorCode(shape, system)}\n`;
    files.set(`${name}.validators`, after);
    const code: [number, number] = [Buffer.byteLength(before), Buffer.byteLength(after)];
    packages.set(name, { ...packages.get(name), [type]: { shape, code } });
  }
  for (const [name, entries] of packages) files.set(`${name}.json`, JSON.stringify(entries));
  return files;
}
