// Derives schemas/types/ from schemas/, and the facts' schema from their types.
// With --check it only reports the files that are out of date.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { compile } from 'json-schema-to-typescript';
import { pluginPath } from '../scripts/lib/plugin.ts';
import { loadSchema } from '../scripts/lib/schema.ts';
import { factsSchema } from './fact-schemas.ts';

const ENDING = '.schema.json';
const names = readdirSync(pluginPath('schemas'), { recursive: true, encoding: 'utf8' })
  .flatMap((file) => (file.endsWith(ENDING) ? file.slice(0, -ENDING.length) : []))
  .filter((name) => name !== 'facts')
  .sort();

function banner(source: string): string {
  return `// @generated from schemas/${source} by \`npm run types\`. DO NOT EDIT.`;
}

function answersByName(): string {
  const rows = names
    .filter((name) => dirname(name) === 'answers')
    .map((name) => {
      const { title } = loadSchema(name) as { title: string };
      return `  '${basename(name)}': import('./${name}.ts').${title};\n`;
    });
  return `${banner('answers/')}\n\nexport interface Answers {\n${rows.join('')}}\n`;
}

function keep(path: string, content: string): void {
  const target = pluginPath(path);
  if (existsSync(target) && readFileSync(target, 'utf8') === content) return;
  if (process.argv.includes('--check')) {
    console.error(`${path} is out of date. Run \`npm run types\`.`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, content);
  }
}

for (const name of names) {
  const types = await compile(loadSchema(name), name, {
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
    bannerComment: banner(`${name}${ENDING}`),
    style: { singleQuote: true, printWidth: 120 },
  });
  keep(`schemas/types/${name}.ts`, types);
}
keep('schemas/types/answers.ts', answersByName());
keep(`schemas/facts${ENDING}`, factsSchema());
