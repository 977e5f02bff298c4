import type { Command } from 'commander';
import { triedIssues } from '../../finder/history.ts';
import { rankIssues } from '../../finder/issues/rank.ts';
import { issueWarnings } from '../../finder/issues/warnings.ts';
import { renderIssues } from '../../finder/render.ts';
import { connect } from '../../github/client.ts';
import { searchThreads } from '../../github/issue-search.ts';
import { fetchRepo } from '../../github/repo.ts';
import { parseTarget } from '../../lib/repo.ts';
import { bullets } from '../../lib/text.ts';
import { leaseConflict } from '../../state/holder.ts';
import { readState, writeState } from '../../state/state.ts';
import { abridge, describeHits } from '../../triage/hits.ts';
import { currentAudience, parseCount } from '../finder/options.ts';
import { type JsonOption, progress, report } from '../io.ts';

export function define(command: Command): void {
  command
    .description("Rank a repo's open issues, or say what speaks against one of them")
    .argument('<repo>', 'owner/name, owner/name#NUMBER or a URL')
    .option('--top <count>', 'how many to show', '10')
    .option('--search <words>', 'list the issues and pull requests, open or not, that hold these words')
    .option('--json', 'print JSON')
    .action(issues);
}

async function issues(typed: string, options: JsonOption & { top: string; search?: string }): Promise<void> {
  const target = parseTarget(typed);
  const count = parseCount(options.top, 100);
  const github = await connect();
  const { repo, viewer, issue, closedBecause } = await fetchRepo(github, target.repo, target.number);
  if (options.search !== undefined) {
    const hits = (await searchThreads(github, repo, options.search)).map(abridge);
    return report(options, { repo, hits }, () => String(describeHits(hits)) || 'Nothing holds all of those words.');
  }
  if (closedBecause.length > 0) progress(`${repo} takes no pull request from you: ${closedBecause.join(', and ')}.`);
  const now = new Date();
  const demands = readState('policy.json', { repo })?.demands ?? [];
  const context = {
    viewer: viewer.login,
    tried: new Set([repo, target.repo].flatMap((name) => [...triedIssues(name)])),
    reserveStarterIssues: demands.some(({ kind }) => kind === 'no_ai_on_starter_issues'),
    now,
  };

  if (issue) {
    const warnings = issueWarnings(issue, context);
    const reasons = bullets(warnings.map(({ reason }) => reason)) || `No rule speaks against ${repo}#${issue.number}.`;
    return report(options, { repo, number: issue.number, warnings }, () => reasons);
  }
  const { ranking } = await rankIssues(github, repo, context);
  // While a run holds the repo, the stored ranking is that run's.
  if (!leaseConflict(readState('current_contribution.json', { repo }), { repo, now })) {
    writeState('issue_candidates.json', ranking, { repo, role: 'issue-selector' });
  }
  report(options, ranking, () => renderIssues(ranking, count, currentAudience()));
}
