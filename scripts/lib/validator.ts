import { createRequire } from 'node:module';
import { _, Ajv2020, type ValidateFunction } from 'ajv/dist/2020.js';
import standalone from 'ajv/dist/standalone/index.js';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { compiledOnce } from './cache.ts';

// The tests check our schemas against the meta-schema; doing so here would triple the time to generate.
const OPTIONS = {
  allErrors: true,
  verbose: true,
  allowUnionTypes: true,
  meta: false,
  validateSchema: false,
  keywords: ['rare'],
};

/** Most times in a long log are of this form, which is valid without a look at the calendar. */
const PLAIN_TIME = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?Z$/;
const anyTime = fullFormats['date-time'] as { validate(text: string): boolean };
const formats = {
  ...fullFormats,
  'date-time': { validate: (text: string) => PLAIN_TIME.test(text) || anyTime.validate(text) },
};

/** `name` only tells this schema's cache file from the others. */
export function compileValidator(name: string, schema: object): ValidateFunction {
  const code = compiledOnce(`validators/${encodeURIComponent(name)}.js`, [schema, OPTIONS], () => generate(schema));
  const module = { exports: {} };
  new Function('module', 'require', 'formats', code)(module, createRequire(import.meta.url), formats);
  return module.exports as ValidateFunction;
}

function generate(schema: object): string {
  const ajv = new Ajv2020({ ...OPTIONS, formats, code: { optimize: false, source: true, formats: _`formats` } });
  return standalone.default(ajv, ajv.compile(schema));
}
