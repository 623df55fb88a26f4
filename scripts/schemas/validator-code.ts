// Turns the shape of one Go type into the source of an ajv validator that accepts what the server can decode.
import { _, Ajv, type SchemaObject } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { callRef } from 'ajv/dist/vocabularies/core/ref.js';
import { STRING_FORMATS } from '../../src/schema/string-formats.js';
import type { Lifetime, TypeShape } from '../../src/schema/type-shape.js';

const INT32 = { minimum: -(2 ** 31), maximum: 2 ** 31 - 1 };
// The nearest numbers that JavaScript can tell from those out of range.
const INT64 = { minimum: -(2 ** 63), maximum: 2 ** 63 };

type SystemLifetime = Lifetime & { system: string };

const ajv = new Ajv({
  allErrors: true,
  messages: false,
  passContext: true,
  strict: false,
  meta: false,
  validateSchema: false,
  formats: STRING_FORMATS,
  code: { source: true, formats: _`formats` },
})
  // Unlike `$ref`, this leaves the other type's code out, so that it is stored once and parsed only if it is needed.
  .addKeyword({
    keyword: 'goType',
    code: (cxt) => callRef(cxt, cxt.gen.const('validator', _`validatorOf(${cxt.schema as string})`)),
  })
  .addKeyword({
    keyword: 'lifetime',
    error: { message: '', params: ({ schema }) => _`{system: ${(schema as SystemLifetime).system}}` },
    code(cxt) {
      const { system, since, until } = cxt.schema as SystemLifetime;
      if (since) cxt.pass(_`this[${system}].atLeast(${since})`);
      if (until) cxt.pass(_`this[${system}].atMost(${until})`);
    },
  });

/** `system` says whose releases the lifetimes of the fields are. */
export function validatorCode(shape: TypeShape, system: string): string {
  return standalone.default(ajv, ajv.compile(toJsonSchema(shape, system)));
}

function toJsonSchema(shape: TypeShape, system: string): SchemaObject {
  const { since, until } = shape;
  return { ...((since ?? until) && { lifetime: { system, since, until } }), ...valueSchema(shape, system) };
}

function valueSchema(shape: TypeShape, system: string): SchemaObject {
  const { $ref, type, format, properties, additionalProperties, items } = shape;
  if ($ref) return { goType: $ref };
  if (shape['x-kubernetes-int-or-string']) return { type: ['integer', 'string', 'null'], ...INT32 };
  if (format === 'quantity') return { type: ['number', 'string', 'null'], format };
  if (!type) return {};
  const schema: SchemaObject = { type: [type, 'null'] };
  if (type === 'integer') Object.assign(schema, format === 'int32' ? INT32 : INT64);
  if (format && format in STRING_FORMATS) schema.format = format;
  if (items) schema.items = toJsonSchema(items, system);
  if (typeof additionalProperties === 'object')
    schema.additionalProperties = toJsonSchema(additionalProperties, system);
  if (properties) {
    schema.properties = Object.fromEntries(
      Object.entries(properties).map(([key, field]) => [key, toJsonSchema(field, system)]),
    );
    schema.additionalProperties ??= Boolean(additionalProperties ?? shape['x-kubernetes-preserve-unknown-fields']);
  }
  return schema;
}
