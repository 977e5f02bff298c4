/** A fingerprint of JSON data that survives being stored and read back. */
export function digestOf(value: unknown): string {
  return crypto().createHash('sha256').update(JSON.stringify(value)).digest('hex');
}

export function randomHex(bytes: number): string {
  return crypto().randomBytes(bytes).toString('hex');
}

export function randomId(): string {
  return crypto().randomUUID();
}

/** Loading it is a tenth of the time that the guard takes, and most tool calls never need it. */
function crypto(): typeof import('node:crypto') {
  return process.getBuiltinModule('node:crypto');
}
