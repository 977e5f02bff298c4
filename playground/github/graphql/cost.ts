import {
  type DocumentNode,
  type FieldNode,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  getArgumentValues,
  getNamedType,
  isInterfaceType,
  isObjectType,
  Kind,
  type OperationDefinitionNode,
  type SelectionSetNode,
} from 'graphql';

const MAX_PAGE = 100;
const MAX_NODES = 500_000;

export interface Cost {
  nodes: number;
  points: number;
  /** Why GitHub would not run the query. */
  errors: { type: string; message: string }[];
}

/** Prices a query as GitHub does, before running it and as if every page were full. */
export function costOf(
  schema: GraphQLSchema,
  { definitions }: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Record<string, unknown>,
): Cost {
  const fragments = definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);
  const errors: Cost['errors'] = [];
  let [nodes, requests] = [0, 0];

  function walk(set: SelectionSetNode | undefined, type: GraphQLNamedType | null | undefined, times: number): void {
    for (const selection of set?.selections ?? []) {
      if (selection.kind === Kind.FIELD) {
        const field = isObjectType(type) || isInterfaceType(type) ? type.getFields()[selection.name.value] : undefined;
        if (field) walk(selection.selectionSet, getNamedType(field.type), times * pageSize(field, selection, times));
        continue;
      }
      const fragment =
        selection.kind === Kind.INLINE_FRAGMENT
          ? selection
          : fragments.find(({ name }) => name.value === selection.name.value);
      const condition = fragment?.typeCondition?.name.value;
      walk(fragment?.selectionSet, condition ? schema.getType(condition) : type, times);
    }
  }

  function pageSize(field: GraphQLField<unknown, unknown>, node: FieldNode, times: number): number {
    const { first, last } = getArgumentValues(field, node, variables) as { first?: number; last?: number };
    const refuse = (type: string, fault: string): unknown =>
      errors.push({ type, message: `\`${field.name}\` ${fault}.` });
    if (!isConnection(getNamedType(field.type))) return 1;
    const size = first ?? last ?? undefined;
    if (size === undefined) {
      if (listsNodes(node)) refuse('MISSING_PAGINATION_BOUNDARIES', 'needs a `first` or `last` value');
      return 1;
    }
    if (typeof first === 'number' && typeof last === 'number')
      refuse('INVALID_PAGINATION', 'has both `first` and `last`');
    if (size < 1 || size > MAX_PAGE) refuse('EXCESSIVE_PAGINATION', `takes 1 to ${MAX_PAGE} records, not ${size}`);
    nodes += times * size;
    requests += times;
    return size;
  }

  walk(operation.selectionSet, schema.getRootType(operation.operation), 1);
  if (nodes > MAX_NODES) {
    const message = `This query requests up to ${nodes} possible nodes, over the limit of ${MAX_NODES}.`;
    errors.push({ type: 'MAX_NODE_LIMIT_EXCEEDED', message });
  }
  return { nodes, points: Math.max(1, Math.round(requests / 100)), errors };
}

export function isConnection({ name }: GraphQLNamedType): boolean {
  return name.endsWith('Connection');
}

function listsNodes({ selectionSet }: FieldNode): boolean {
  return (selectionSet?.selections ?? []).some(
    (child) => child.kind !== Kind.FIELD || !/Count$/.test(child.name.value),
  );
}
