import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { calling } from '../../playground/model/conversation.ts';
import { pluginPath, readPluginFile } from '../../scripts/lib/plugin.ts';
import { CLAUDE, claudeCode } from '../support/claude.ts';
import { tempDir } from '../support/files.ts';

test('the plugin lists exactly the agents that briefs start', () => {
  const graphs = readdirSync(pluginPath('graphs')).map((file) => parse(readPluginFile('graphs', file)));
  const fresh = graphs.flatMap(({ nodes }) =>
    Object.values(nodes).flatMap((node) => (node.fresh ? node.contract : [])),
  );
  const started = [...new Set([...fresh, 'opensource-contributor'])].map((name) => `./agents/${name}.md`);
  expect(JSON.parse(readPluginFile('.claude-plugin/plugin.json')).agents).toEqual(started.sort());
});

describe.skipIf(!CLAUDE)('the plugin in Claude Code', () => {
  test.each(['.claude-plugin/plugin.json', '.claude-plugin/marketplace.json'])(
    '%s validates strictly',
    async (file) => {
      const claude = await claudeCode(calling());
      const { exitCode, stdout } = await claude.run(['plugin', 'validate', '--strict', pluginPath(file)]);
      expect(stdout).toContain('Validation passed');
      expect(exitCode).toBe(0);
    },
  );

  test('adds little to a session that never uses it', async () => {
    const sizeWith = async (plugin) => {
      const claude = await claudeCode(calling(), { plugin });
      await claude.print('Go.');
      return claude.model.requests.at(-1).length;
    };
    const empty = tempDir({ '.claude-plugin/plugin.json': '{"name": "empty"}' });
    const added = (await sizeWith(pluginPath())) - (await sizeWith(empty));
    // 200 tokens, at three and a half characters each.
    expect(added).toBeLessThan(700);
  });

  test("puts the launcher on Bash's PATH", async () => {
    const claude = await claudeCode(calling({ name: 'Bash', input: { command: 'superhuman --version' } }));
    await claude.print('Go.', '--allowedTools', 'Bash');
    expect(claude.model.results).toEqual([{ text: expect.stringMatching(/^\d+\.\d+\.\d+/), isError: false }]);
  });
});
