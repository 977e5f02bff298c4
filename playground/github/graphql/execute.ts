import { readFileSync } from 'node:fs';
import { buildSchema, execute, type GraphQLSchema, getOperationAST, getVariableValues, parse, validate } from 'graphql';
import { pluginPath } from '../../../scripts/lib/plugin.ts';
import { Refusal } from '../errors.ts';
import { type Answer, type Call, type Exchange, json } from '../exchange.ts';
import { costOf } from './cost.ts';
import type { Arguments, Context } from './fields.ts';
import { resolveField } from './resolve.ts';

let schema: GraphQLSchema | undefined;

/** Read as a file, since importing the package also parses 6 MB of JSON. */
function githubSchema(): GraphQLSchema {
  const file = pluginPath('node_modules/@octokit/graphql-schema/schema.graphql');
  schema ??= buildSchema(readFileSync(file, 'utf8'), { assumeValid: true, noLocation: true });
  return schema;
}

export function graphqlCall({ world, body, login }: Exchange): Call {
  const { query, variables = {} } = JSON.parse(body.toString());
  const document = parse(query);
  const operation = getOperationAST(document);
  if (!operation) throw new Error('A request needs exactly one operation.');
  const name = operation.name?.value ?? 'unnamed';
  const invalid = validate(githubSchema(), document);
  const { coerced = {}, errors = [] } = getVariableValues(
    githubSchema(),
    operation.variableDefinitions ?? [],
    variables,
  );
  if (invalid.length + errors.length > 0) {
    throw new Error(`${name} is not valid: ${[...invalid, ...errors].map(({ message }) => message).join(' ')}`);
  }
  const { errors: excesses, nodes, points } = costOf(githubSchema(), document, operation, coerced);
  if (excesses.length > 0) throw new Error(`${name} is over GitHub's limits: ${excesses[0]?.message}`);

  async function answer({ hide, hideAs = 'FORBIDDEN' }: Parameters<Call['answer']>[0]): Promise<Answer> {
    const unknown = unknownFields(query, world.missingFields);
    if (unknown.length > 0) return json(200, { errors: unknown });
    const { data, errors } = await execute({
      schema: githubSchema(),
      document,
      variableValues: variables,
      contextValue: { world, viewer: login },
      fieldResolver: (source, args: Arguments, context: Context, info) => {
        const field = `${info.parentType.name}.${info.fieldName}`;
        if (field === hide) throw new Refusal(hideAs as Refusal['type'], `${field} is not accessible.`);
        return resolveField(source, args, context, info);
      },
    });
    const refusals = errors?.map(({ originalError, path, message }) => {
      if (originalError instanceof Refusal) return { type: originalError.type, path, message };
      throw originalError ?? new Error(message);
    });
    return (await world.serverTime?.charge(data ?? {}, world.clock)) ?? json(200, { data, errors: refusals });
  }

  return { kind: operation.operation === 'mutation' ? 'write' : 'read', name, variables, nodes, points, answer };
}

function unknownFields(query: string, missing: string[]): { message: string }[] {
  return missing
    .map((name) => name.split('.'))
    .filter(([, field]) => new RegExp(`\\b${field}\\b`).test(query))
    .map(([type, field]) => ({ message: `Field '${field}' doesn't exist on type '${type}'` }));
}
