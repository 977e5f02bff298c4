import { readdirSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { pluginPath, readPluginFile } from '../../scripts/lib/plugin.ts';
import { loadSchema, schemaFaults } from '../../scripts/lib/schema.ts';
import { FILE_NAMES, rowOf } from '../../scripts/state/registry.ts';
import { AGENTS } from '../../scripts/state/roles.ts';

const schemaNames = readdirSync(pluginPath('schemas'), { recursive: true })
  .filter((file) => file.endsWith('.schema.json'))
  .map((file) => file.replace('.schema.json', ''));

function undescribed(schema, place) {
  if (typeof schema !== 'object' || schema === null) return [];
  const { properties = {}, if: _condition, then: _consequence, else: _alternative, ...rest } = schema;
  return [
    ...Object.keys(properties).flatMap((key) =>
      (properties[key].description ?? properties[key].$ref) ? [] : `${place}.${key}`,
    ),
    ...[properties, rest].flatMap(Object.entries).flatMap(([key, part]) => undescribed(part, `${place}.${key}`)),
  ];
}

const metaSchemaChecker = new Ajv2020();

test.each(schemaNames)('%s is valid JSON Schema 2020-12, compiles, and describes every property', (name) => {
  const schema = loadSchema(name);

  expect(schema).toMatchObject({ $schema: expect.stringContaining('2020-12'), description: expect.any(String) });
  expect(metaSchemaChecker.validateSchema(schema), metaSchemaChecker.errorsText()).toBe(true);
  expect(schemaFaults(name, 0)).not.toEqual([]);
  // An answer's descriptions go into briefs, so it has only those that tell the model something.
  // The facts' schema is derived from their types, and they are described there.
  if (!name.startsWith('answers') && name !== 'facts') expect(undescribed(schema, name)).toEqual([]);
});

test('every JSON file of the registry has a shipped schema', () => {
  const formats = FILE_NAMES.filter((name) => !name.endsWith('.md')).map((name) => rowOf(name).format);
  expect(schemaNames).toEqual(expect.arrayContaining(formats.map(({ schema }) => schema)));
});

test('the ownership table in the docs is the registry', () => {
  const folders = { root: '', global: 'global/', repo: 'REPO/', run: 'RUN/' };
  const rows = FILE_NAMES.map((name) => {
    const { scope, kind, owner, appenders = [], codeOnly } = rowOf(name);
    const roles = [owner, ...(appenders === AGENTS ? ['any agent'] : appenders)].join(', ');
    const closed = kind === 'user' ? 'you' : 'code';
    return `| \`${folders[scope]}${name}\` | ${kind} | ${codeOnly ? closed : roles} |`;
  });
  const documented = readPluginFile('docs/state.md').match(/^\| `[\w/-]+\.\w+` \|(?:[^|]*\|){2}/gm);

  expect(documented.toSorted()).toEqual(rows.toSorted());
});
