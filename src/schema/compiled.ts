// Reads what scripts/compile-schemas.ts wrote. A package is read, and a validator's code is parsed, on first use.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { compileFunction } from 'node:vm';
import type { ValidateFunction } from 'ajv';
import { CannotRunError } from '../errors.js';
import { STRING_FORMATS } from './string-formats.js';
import { packageOf, type TypeShape } from './type-shape.js';

/** `code` is the range of bytes, in the package's `.validators` file, that holds the type's standalone ajv validator. */
export type CompiledPackage = Record<string, { shape: TypeShape; code: [number, number] }>;

/** This file is two folders below the package's root, and so is each bundle. */
export function compiledDirectory(): string {
  return join(dirname(fileURLToPath(import.meta.url)), '..', '..', 'dist', 'schemas');
}

const files = new Map<string, unknown>();
const shapes = new Map<string, TypeShape>();
const validators = new Map<string, ValidateFunction>();

export function readCompiled<T>(name: string): T {
  return readOnce(`${name}.json`, (bytes) => JSON.parse(bytes.toString()) as T);
}

function readOnce<T>(name: string, decode: (bytes: Buffer) => T): T {
  if (!files.has(name)) {
    const file = join(compiledDirectory(), name);
    try {
      files.set(name, decode(readFileSync(file)));
    } catch (cause) {
      const remedy = 'install preapply again or, in a checkout, run "npm run compile-schemas"';
      throw new CannotRunError(`Cannot read the schemas in ${file}: ${remedy}.`, { cause });
    }
  }
  return files.get(name) as T;
}

/** The shape of a type such as `apps.v1.Deployment`, with its references resolved. It has the fields of all releases. */
export function shapeOf(type: string): TypeShape {
  let shape = shapes.get(type);
  if (!shape) {
    shape = Object.assign(entryOf(type).shape, { $ref: type });
    // Known before its members are resolved, since a type may hold itself.
    shapes.set(type, shape);
    resolveMembers(shape);
  }
  return shape;
}

/** Call it with the `Releases` as `this`. */
export function validatorOf(type: string): ValidateFunction {
  let validator = validators.get(type);
  if (!validator) {
    const module = {} as { exports: ValidateFunction };
    const code = readOnce(`${packageOf(type)}.validators`, (bytes) => bytes).toString('utf8', ...entryOf(type).code);
    const define = compileFunction(code, ['module', 'validatorOf', 'formats']) as Definition;
    define(module, validatorOf, STRING_FORMATS);
    validator = module.exports;
    validators.set(type, validator);
  }
  return validator;
}

type Definition = (module: object, link: typeof validatorOf, formats: typeof STRING_FORMATS) => void;

function entryOf(type: string): CompiledPackage[string] {
  const entry = readCompiled<CompiledPackage>(packageOf(type))[type];
  if (!entry) throw new Error(`No type is named ${type}`);
  return entry;
}

function resolveMembers({ properties, items, additionalProperties }: TypeShape): void {
  for (const member of [...Object.values(properties ?? {}), items, additionalProperties]) {
    if (typeof member !== 'object') continue;
    if (member.$ref) Object.assign(member, { ...shapeOf(member.$ref), ...member });
    else resolveMembers(member);
  }
}
