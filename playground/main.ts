import { Command } from 'commander';
import { print } from '../scripts/cli/io.ts';
import { execute } from '../scripts/cli/program.ts';
import { ACTS, type Given, parseNumber } from './acts.ts';
import { sendOrder } from './control.ts';
import { REPO_ACTS } from './repo-acts.ts';

const program = new Command('playground')
  .description('A GitHub on this machine, on which to try /contribute at no risk.')
  .enablePositionalOptions()
  .exitOverride();

program
  .command('serve', { isDefault: true })
  .description('Serve the sample project, or a local git repo, with one issue (the default)')
  .option('--repo <path>', 'a local git repo')
  .option('--ref <commit>', 'the last commit to serve (default: HEAD)')
  .option('--issue <file>', "the issue's title on the first line, then its body")
  .option('--number <number>', "the issue's number (default: 1)", parseNumber)
  .option('--keep <dir>', 'leave the state root in DIR/home and the bare repos in DIR/github')
  .action(async (options) => (await import('./serve.ts')).serve(options));

for (const [act, { summary, define }] of Object.entries(ACTS)) {
  const command = program
    .command(act)
    .description(summary)
    .argument('<number>', 'the issue or pull request', parseNumber);
  define?.(command);
  command.action(async () => {
    const [number, value] = command.processedArgs;
    print(await sendOrder({ act, number, given: { ...command.opts<Given>(), value } }));
  });
}

for (const [act, { summary, define }] of Object.entries(REPO_ACTS)) {
  const command = program.command(act).description(summary);
  define?.(command);
  command.action(async (value: string) => print(await sendOrder({ act, given: { ...command.opts<Given>(), value } })));
}

await execute(program, process.argv.slice(2));
