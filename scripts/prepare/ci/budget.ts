/** Counted in short commands with few variables. */
const MAX_WORK = 100_000;
const CHARACTERS_A_COMMAND = 200;
const VARIABLES_A_COMMAND = 25;

/** Matrices, nested actions and variables multiply, so that a small file can unfold into millions of commands. */
export class Budget {
  #spent = 0;

  get isSpent(): boolean {
    return this.#spent > MAX_WORK;
  }

  admit(text: string, env: object): boolean {
    if (this.isSpent) return false;
    const commands = text.split(/[\n;]|&&/).length + text.length / CHARACTERS_A_COMMAND;
    this.#spent += commands * (1 + Object.keys(env).length / VARIABLES_A_COMMAND);
    return !this.isSpent;
  }
}
