import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, onTestFinished } from 'vitest';
import { tempDir } from './files.ts';

export const HAS_TMUX = !(await execa('tmux', ['-V'], { reject: false })).failed;
if (!HAS_TMUX) console.warn('Skipping the tests in a real terminal, which need tmux.');

/** Runs a program in a real terminal: a tmux server of its own, which inherits nothing but `env`. */
export async function inTerminal(argv, { env, cwd = undefined }) {
  const socket = join(tempDir(), 'tmux');
  const tmux = (...args) => execa('tmux', ['-f', '/dev/null', '-S', socket, ...args], { env, cwd, extendEnv: false });
  const size = ['-x', '220', '-y', '80'];
  const { stdout: pid } = await tmux('new-session', '-dP', '-F', '#{pane_pid}', ...size, ...argv);
  // Given time to leave, it would write into a folder that is being removed. The tmux server ends with it.
  onTestFinished(() => void process.kill(Number(pid), 'SIGKILL'));
  const screen = async () => (await tmux('capture-pane', '-p', '-J')).stdout;
  const patience = { timeout: 120_000, interval: 250 };
  return {
    /** Waits until the screen shows the text, and gives the screen. */
    async shows(text) {
      await expect.poll(screen, patience).toMatch(text);
      return screen();
    },
    /** A dialog ignores keys in its first moments, so the key is pressed until the text has gone. */
    async answer(key, text) {
      const press = async () => {
        if ((await screen()).includes(text)) await tmux('send-keys', key);
        await sleep(1000);
        return screen();
      };
      await expect.poll(press, patience).not.toContain(text);
    },
    async say(text) {
      await tmux('send-keys', '-l', text);
      await this.shows(text);
      await tmux('send-keys', 'Enter');
    },
  };
}
