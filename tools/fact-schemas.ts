// A fact is declared once, as `fact<Type>('name')`. This turns each such type into the schema that guards its reading.
import {
  createFormatter,
  createParser,
  createProgram,
  DEFAULT_CONFIG,
  type Schema,
  SchemaGenerator,
  ts,
} from 'ts-json-schema-generator';
import { pluginPath } from '../scripts/lib/plugin.ts';

const CONFIG = {
  ...DEFAULT_CONFIG,
  path: pluginPath('scripts/registry.ts'),
  tsconfig: pluginPath('tsconfig.json'),
  skipTypeCheck: true,
  expose: 'none',
  jsDoc: 'none',
  additionalProperties: true,
  encodeRefs: false,
} as const;

/** One line for each fact, so that a diff shows whose stored form has changed. */
export function factsSchema(): string {
  const program = createProgram(CONFIG);
  const generator = new SchemaGenerator(program, createParser(program, CONFIG), createFormatter(CONFIG), CONFIG);
  const lines = new Map<string, string>();
  const visit = (node: ts.Node): void => {
    const [name, type] = ts.isCallExpression(node) && isFact(node) ? [node.arguments[0], node.typeArguments?.[0]] : [];
    ts.forEachChild(node, visit);
    if (!name || !type || !ts.isStringLiteral(name)) return;
    if (lines.has(name.text)) throw new Error(`Two facts are named ${name.text}.`);
    lines.set(name.text, `    "${name.text}": ${inlined(generator.createSchemaFromNodes([type]))}`);
  };
  program.getSourceFiles().filter(isOurs).forEach(visit);
  return `{
  "$schema": "https://json-schema.org/draft/2020-12/schema",
  "description": "The facts in run.json. @generated from their types by \`npm run types\`. DO NOT EDIT.",
  "type": "object",
  "properties": {
${[...lines.values()].sort().join(',\n')}
  }
}
`;
}

/** The generator names its definitions by their place in a file, which would change with every edit. */
function inlined({ $schema, definitions = {}, ...schema }: Schema): string {
  const resolve = (part?: Schema): unknown => {
    if (part?.$ref) return resolve(definitions[part.$ref.replace('#/definitions/', '')] as Schema);
    return Array.isArray(part?.items) ? asTuple(part) : part;
  };
  return JSON.stringify(schema, (_, part) => resolve(part));
}

/** It writes the seventh draft of JSON Schema, which differs from ours in this alone. */
function asTuple({ items, ...rest }: Schema): object {
  return { ...rest, prefixItems: items };
}

function isOurs({ fileName }: ts.SourceFile): boolean {
  return fileName.startsWith(pluginPath('scripts'));
}

function isFact({ expression }: ts.CallExpression): boolean {
  return ts.isIdentifier(expression) && expression.text === 'fact';
}
