import { loadSchema } from '../lib/schema.ts';

interface Schema {
  type?: string | string[];
  enum?: unknown[];
  description?: string;
  /** Still accepted, and no longer asked for. */
  deprecated?: boolean;
  /** Shown only by a brief that names it in backticks. */
  rare?: boolean;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  $ref?: string;
  $defs?: Record<string, Schema>;
}

/** A limit on length is worth its words only where an answer could well run into it. */
const TIGHT_LIMIT = 400;
const TIGHT_COUNT = 6;

interface Context {
  /** The answers of later nodes that may come with it, by node. */
  later?: Record<string, string>;
  /** The answers whose notes the reader has seen. */
  known?: string[];
  /** The brief that asks for it. */
  brief?: string;
}

/** An answer's schema as a commented type, which takes a third of the bytes of the schema and reads more easily. */
export function answerShape(answer: string, { later = {}, known = [], brief = '' }: Context = {}): string {
  const schemaOf = (name: string): Schema => asked(loadSchema(`answers/${name}`), brief, !known.includes(name));
  const schema = schemaOf(answer);
  const more = Object.entries(later).map(([node, name]) => [node, { ...schemaOf(name), description: undefined }]);
  return render({ ...schema, properties: { ...schema.properties, ...Object.fromEntries(more) } }, schema, '');
}

/** Only the rare keys that a refusal names, for a reader who has the rest of the shape. */
export function rareShape(answer: string, refusal: string): string | undefined {
  const schema = asked(loadSchema(`answers/${answer}`), refusal, true);
  const named = Object.entries(schema.properties ?? {}).filter(([, { rare }]) => rare);
  return named.length > 0 ? render({ properties: Object.fromEntries(named) }, schema, '') : undefined;
}

/** A rare key keeps its notes, since the reader may not have met it. */
function asked(schema: Schema, brief: string, hasNotes: boolean): Schema {
  const fields = Object.entries(schema.properties ?? {})
    .filter(([name, { deprecated, rare }]) => !deprecated && (!rare || brief.includes(`\`${name}\``)))
    .map(([name, field]) => [name, asked(field, brief, hasNotes || field.rare === true)]);
  return {
    ...schema,
    description: hasNotes ? schema.description : undefined,
    items: schema.items && asked(schema.items, brief, hasNotes),
    properties: schema.properties && Object.fromEntries(fields),
  };
}

function render(schema: Schema, outer: Schema, indent: string): string {
  const root = schema.$defs ? schema : outer;
  if (schema.$ref) return render(root.$defs?.[schema.$ref.replace('#/$defs/', '')] ?? {}, root, indent);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (schema.items) return `[${render(schema.items, root, indent)}]${countOf(schema)}`;
  if (schema.properties) return renderObject(schema, root, indent);
  if (typeof schema.additionalProperties === 'object') {
    return `{"KEY": ${render(schema.additionalProperties, root, indent)}}`;
  }
  if (schema.minimum !== undefined && schema.maximum !== undefined) return `${schema.minimum}..${schema.maximum}`;
  if (schema.maxLength !== undefined && schema.maxLength <= TIGHT_LIMIT) return `string(max ${schema.maxLength})`;
  return [schema.type].flat().join(' | ');
}

function countOf({ minItems, maxItems = Infinity }: Schema): string {
  const bounds = [...(minItems ? [`min ${minItems}`] : []), ...(maxItems <= TIGHT_COUNT ? [`max ${maxItems}`] : [])];
  return bounds.length > 0 ? `(${bounds.join(', ')})` : '';
}

function renderObject({ properties = {}, required = [] }: Schema, root: Schema, indent: string): string {
  const fields = Object.entries(properties).map(([name, field]) => ({
    text: `"${name}"${required.includes(name) ? '' : '?'}: ${render(field, root, `${indent} `)}`,
    note: field.description,
  }));
  if (fields.every(({ note }) => !note)) return `{${fields.map(({ text }) => text).join(', ')}}`;
  // The note goes on the field's first line, so that it stays beside the name when the value is an object.
  const lines = fields.map(({ text, note }) => `${indent} ${note ? text.replace(/$/m, () => ` // ${note}`) : text}`);
  return `{\n${lines.join('\n')}\n${indent}}`;
}
