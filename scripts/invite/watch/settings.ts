// The watcher's sessions take the person's choice of model and their way of logging in, and no other setting: their
// permissions, hooks and servers were chosen for sessions that they watch.
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Failure, messageOf, tolerating } from '../../lib/errors.ts';
import { decodeText } from '../../lib/text.ts';

const MODEL_KEYS = ['model', 'fallbackModel', 'modelOverrides', 'effortLevel', 'alwaysThinkingEnabled'];
const LOGIN_KEYS = [
  'apiKeyHelper',
  'awsAuthRefresh',
  'awsCredentialExport',
  'gcpAuthRefresh',
  'forceLoginMethod',
  'forceLoginOrgUUID',
];

const VARIABLES = [
  /^(?:ANTHROPIC|AWS|AZURE|VERTEX_REGION)_/,
  /^(?:CLOUD_ML_REGION|GOOGLE_APPLICATION_CREDENTIALS|GOOGLE_CLOUD_PROJECT|GCLOUD_PROJECT)$/,
  /^CLAUDE_CODE_(?:USE_(?:BEDROCK|VERTEX|FOUNDRY|MANTLE)|SKIP_\w+_AUTH|OAUTH_TOKEN|API_KEY_HELPER_TTL_MS|CLIENT_\w+)$/,
  /^(?:CLAUDE_CODE_(?:SUBAGENT_MODEL|EFFORT_LEVEL|MAX_OUTPUT_TOKENS)|MAX_THINKING_TOKENS)$/,
  // The way to the model's service.
  /^(?:(?:HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS)$/i,
];

export function modelAndLoginSettings(): object {
  const { env, ...settings } = personsSettings();
  const variables = Object.entries(env ?? {}).filter(([name]) => VARIABLES.some((form) => form.test(name)));
  const kept = Object.entries(settings).filter(([key]) => [...MODEL_KEYS, ...LOGIN_KEYS].includes(key));
  return { ...Object.fromEntries(kept), env: Object.fromEntries(variables) };
}

/** Going on without a damaged file could spend from another account than the person meant. */
function personsSettings(): { env?: object } {
  const path = join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json');
  const bytes = tolerating(['ENOENT'], () => readFileSync(path));
  try {
    return { ...JSON.parse((bytes && decodeText(bytes, path).trim()) || '{}') };
  } catch (error) {
    throw new Failure('bad-input', `${path} cannot be read: ${messageOf(error)}.`, 'Correct it.');
  }
}
