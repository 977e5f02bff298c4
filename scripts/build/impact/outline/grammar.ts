import type { SgNode } from '@ast-grep/napi';
import { endingOf, withoutComments } from '../../../languages/dialects.ts';
import type { Definition, Outline, Use } from './outline.ts';

const GRAMMARS = new Map([
  ...['ts', 'mts', 'cts'].map((ending) => [ending, 'TypeScript'] as const),
  // This grammar reads plain JavaScript too, and most of Flow's annotations.
  ...['js', 'jsx', 'mjs', 'cjs', 'tsx'].map((ending) => [ending, 'Tsx'] as const),
]);

const FUNCTIONS = [
  'function_declaration',
  'generator_function_declaration',
  'function_signature',
  'method_definition',
  'function_expression',
  'generator_function',
  'arrow_function',
];
const NAMES = ['identifier', 'property_identifier', 'private_property_identifier', 'shorthand_property_identifier'];
const NOT_USES = /^(?:(?:import|export)_\w+|jsx_closing_element|jsx_attribute|\w+_pattern|namespace_import)$/;
/** The fields in which a name is given to something, not read. */
const BINDINGS = ['name', 'left', 'key', 'pattern', 'parameter'];
const READS_ITS_BINDING = /^(?:jsx_\w+|binary_expression)$/;

const kinds = (names: string[]): { kind: string }[] => names.map((kind) => ({ kind }));
const kindOf = (node: SgNode | null | undefined): string => String(node?.kind() ?? '');

/** Nothing where no grammar is at hand, or where it cannot make sense of the file. */
export async function grammarOutline(path: string, text: string): Promise<Outline | undefined> {
  const grammar = GRAMMARS.get(endingOf(path));
  if (!grammar) return undefined;
  const { parseAsync } = await import('@ast-grep/napi');
  const root = (await parseAsync(grammar, text)).root();
  if (kindOf(root) === 'ERROR') return undefined;
  return {
    definitions: () => root.findAll({ rule: { any: kinds(FUNCTIONS) } }).flatMap((node) => definitionOf(node, path)),
    uses: (name) =>
      root.findAll({ rule: { any: kinds(NAMES), regex: `^${name.replaceAll('$', '\\$')}$` } }).flatMap(useOf),
  };
}

function definitionOf(node: SgNode, path: string): Definition[] {
  const name = nameOf(node);
  if (!name) return [];
  const parameters = node.field('parameters')?.text() ?? `(${node.field('parameter')?.text()})`;
  const manner = node.children().filter((child) => ['async', '*'].includes(kindOf(child)));
  const written = [...manner.map(kindOf), parameters, node.field('return_type')?.text()].join('');
  const topLevel = node
    .ancestors()
    .every((outer) => /^(?:program|export_statement|\w+_declarat\w+)$/.test(kindOf(outer)));
  return [{ name, signature: withoutComments(path, written), topLevel }];
}

/** A function is called by the name that holds it, and a constructor by that of its class. */
function nameOf(node: SgNode): string | undefined {
  const holder = node.parent();
  const isHeld = /^(?:variable_declarator|pair|assignment_expression|public_field_definition)$/.test(kindOf(holder));
  const held = isHeld ? (holder?.field('name') ?? holder?.field('key') ?? holder?.field('left')) : undefined;
  const names = [(held?.field('property') ?? held)?.text(), node.field('name')?.text()];
  const name = names.find((candidate) => candidate && candidate !== 'exports');
  return name === 'constructor' ? holder?.parent()?.field('name')?.text() : name;
}

function useOf(name: SgNode): Use[] {
  const qualified = name.parent()?.field('property')?.id() === name.id();
  const node = (qualified && name.parent()) || name;
  const parent = node.parent();
  const isBound =
    !READS_ITS_BINDING.test(kindOf(parent)) && BINDINGS.some((it) => parent?.field(it)?.id() === node.id());
  const isExported = /^(?:module\.)?exports\b/.test(parent?.field('left')?.text() ?? '');
  if (isBound || isExported || NOT_USES.test(kindOf(parent))) return [];
  const outer = node.ancestors().filter((ancestor) => FUNCTIONS.includes(kindOf(ancestor)));
  return [{ line: name.range().start.line + 1, enclosing: outer.map(nameOf).find(Boolean) ?? null, qualified }];
}
