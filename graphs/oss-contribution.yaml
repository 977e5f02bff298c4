# From an issue to a merged pull request. A node's hooks run in order; the first to name an outcome leaves by that edge.
# An agent's node with no `exhausted` edge parks after its last try, so that finished work is not thrown away.
name: oss-contribution
contract: opensource-contributor
start: eligibility
abort: record-outcome
given: [project]
recovery: { hook: notice-lost-clone, to: parked }

nodes:
  # Prepare: is a contribution wanted here, to which issue, and can this machine test it?
  eligibility:
    actor: code
    telemetry: repo-profiler
    exit: [check-eligibility]
    on: { done: profile }

  profile:
    actor: code
    detached: true
    exit: [clone-repo, inspect-repo]
    on: { done: read-policy }

  read-policy:
    <<: &reading
      actor: agent
      contract: repo-profiler
      part: Policy
      brief: policy
      answer: policy
      entry: [reuse-policy]
      exit: [settle-policy]
    also: { find-commands: early-recipe, search-issues: early-searches }
    on: { done: accept-policy, known: accept-policy, exhausted: record-outcome }

  accept-policy:
    actor: human
    required: true
    entry: [obey-ban]
    exit: [ask-about-doubts, learn-conventions]
    on: { done: select-issue, stop: record-outcome }

  select-issue:
    actor: agent
    telemetry: issue-selector
    contract: issue-selector
    brief: selection
    answer: selection
    entry: [check-out-adopted, begin-without-issue, rank-issues]
    exit: [take-selection]
    on:
      done: confirm-issue
      named: confirm-issue
      adopted: trust
      own: declare-work
      stop: record-outcome
      exhausted: record-outcome

  confirm-issue:
    actor: human
    entry: [screen-thread, rule-out-issue]
    exit: [ask-about-warnings, note-branches, adopt-issue]
    on: { done: choose-base, stop: record-outcome }

  # A maintainer has named another branch on the issue.
  choose-base:
    actor: agent
    contract: opensource-contributor
    brief: base
    answer: base
    entry: [need-base]
    exit: [take-base]
    on: { done: declare-work, unneeded: declare-work, exhausted: declare-work }

  # With `--from`, the person says who wrote their work and which of their files go.
  declare-work:
    actor: human
    answer: own-work
    entry: [need-declaration]
    exit: [take-own-work]
    on: { done: search-issues, unneeded: search-issues, stop: record-outcome }

  # A run that names no issue looks for one. If one is open, it goes on with that.
  search-issues:
    actor: agent
    contract: triager
    part: Duplicates
    brief: searches
    answer: searches
    entry: [need-search]
    exit: [search-issues]
    on: { done: compare-issues, unneeded: trust, stop: record-outcome }

  compare-issues:
    actor: agent
    contract: triager
    part: Duplicates
    brief: duplicate
    answer: duplicate
    entry: [need-comparison]
    exit: [take-duplicate]
    on: { done: confirm-report, unneeded: confirm-report, issue: confirm-issue }

  confirm-report:
    actor: human
    exit: [ask-about-precedent]
    on: { done: trust }

  trust:
    actor: human
    telemetry: repo-profiler
    exit: [require-sandbox]
    on: { done: find-commands }

  # Set-up and the baseline go on in the background, until `verify` needs them.
  find-commands:
    actor: agent
    detached: true
    contract: repo-profiler
    part: The recipe
    brief: commands
    answer: commands
    tries: 6
    entry: [start-branch, reuse-recipe]
    exit: [notice-no-tests, take-recipe, allow-programs, supply-tools, start-trial]
    on: { done: ask-assignment, stop: record-outcome }

  ask-assignment:
    actor: human
    entry: [begin-following, need-assignment]
    exit: [check-eligibility, ask-for-assignment]
    on:
      done: await-assignment
      unneeded: plan
      adopted: distil-round
      unread: reread-policy-assignment
      stop: record-outcome

  # Wherever something is about to go out, guides that have changed are read again first.
  reread-policy-assignment:
    <<: *reading
    on: { done: ask-assignment, known: ask-assignment }

  await-assignment:
    actor: code
    exit: [await-assignment]
    on: { done: plan, stop: record-outcome }

  # Make: the smallest change, and the proof that it works.
  plan:
    actor: agent
    telemetry: planner
    contract: planner
    brief: plan
    answer: plan
    also: { build: build-early, describe: description-with-plan, dossier: early-dossier, propose: early-proposal }
    exit: [notice-finding, handle-stop, take-plan]
    on: { done: approve-plan, finding: draft-finding, stop: record-outcome }

  approve-plan:
    actor: human
    answer: plan-request
    entry: [need-plan-approval]
    exit: [ask-about-plan]
    on: { done: propose, unneeded: propose, again: plan }

  # Where the project wants an issue or a discussion first, the plan is put to it.
  propose:
    actor: agent
    contract: triager
    part: A proposal
    brief: proposal
    answer: proposal
    entry: [need-proposal]
    exit: [take-proposal]
    on: { done: post-proposal, unneeded: audit-plan, posted: await-reply, stop: record-outcome }

  post-proposal:
    actor: human
    required: true
    answer: post-request
    exit: [note-skipping, take-post-request, check-eligibility, post-on-issue]
    on: { done: await-reply, again: propose, skip: audit-plan, unread: reread-policy-proposal, stop: record-outcome }

  reread-policy-proposal:
    <<: *reading
    on: { done: post-proposal, known: post-proposal }

  await-reply:
    actor: code
    exit: [await-reply]
    on: { done: audit-plan, replied: read-reply, stop: record-outcome }

  read-reply:
    actor: agent
    contract: opensource-contributor
    brief: decision
    answer: decision
    exit: [take-decision]
    on: { done: audit-plan, again: plan, undecided: await-reply, stop: record-outcome }

  # There is nothing to change, and why not is worth one comment.
  draft-finding:
    actor: agent
    detached: true
    contract: triager
    part: A finding
    brief: finding
    answer: finding
    tries: 6
    entry: [need-comment]
    exit: [take-finding]
    on: { done: post-finding, mistaken: plan, stop: record-outcome, exhausted: record-outcome }

  post-finding:
    actor: human
    required: true
    answer: post-request
    exit: [take-post-request, check-eligibility, post-on-issue]
    on:
      done: record-outcome
      again: draft-finding
      skip: record-outcome
      unread: reread-policy-finding
      stop: record-outcome

  reread-policy-finding:
    <<: *reading
    on: { done: post-finding, known: post-finding }

  audit-plan:
    actor: agent
    telemetry: builder:initial
    contract: impact-auditor
    brief: audit
    answer: impact
    entry: [list-planned-callers]
    exit: [settle-audit]
    on: { done: build, unneeded: build, stop: record-outcome }

  build:
    actor: agent
    contract: builder
    part: The test comes first
    brief: build
    answer: change
    also: { describe: description-early }
    tries: 6
    exit: [notice-finding, handle-stop, take-change, commit-work, gate-change]
    on: { done: dossier, finding: draft-finding, stop: record-outcome }

  # Its answer comes with the change or not at all, so it costs no round trip.
  dossier:
    actor: agent
    contract: lesson-distiller
    part: A dossier
    brief: early-dossier
    answer: dossier
    entry: [need-dossier]
    exit: [take-dossier]
    on: { done: verify, unneeded: verify }

  verify:
    actor: code
    detached: true
    exit: [await-baseline, commit-work, regate-change, gather-evidence, allow-repair]
    on: { done: audit-change, failed: repair, ungated: mend, untested: repair-recipe }

  # Somebody edited the checkout outside a builder's node, and the edit fails the gate.
  mend:
    actor: agent
    contract: builder
    brief: gate-faults
    answer: change
    tries: 6
    exit: [handle-stop, take-change, commit-work, gate-change]
    on: { done: verify, stop: record-outcome }

  # A check or the proof failed.
  repair:
    actor: agent
    contract: builder
    brief: repair
    answer: change
    tries: 6
    exit: [notice-dispute, handle-stop, take-change, commit-work, gate-change]
    on: { done: verify, stop: record-outcome, disputed: repair-recipe }

  # No test passed on the base, or the builder holds that a failure is not the change's doing.
  repair-recipe:
    actor: agent
    detached: true
    contract: repo-profiler
    part: The recipe
    brief: commands
    answer: commands
    tries: 6
    exit: [take-recipe, allow-programs, supply-tools, try-recipe]
    on: { done: verify }

  audit-change:
    actor: agent
    contract: impact-auditor
    brief: audit
    answer: impact
    entry: [list-affected-callers]
    exit: [settle-audit]
    on: { done: reprobe, unneeded: reprobe, stop: record-outcome }

  # Review: every commit that is offered has been reviewed as it is. Nothing is public yet.
  reprobe:
    actor: code
    detached: true
    exit: [rerun-probes]
    on: { done: review, failed: apply }

  review:
    actor: agent
    telemetry: reviewer-dispatcher
    fresh: true
    contract: reviewer-dispatcher
    part: Findings
    brief: review
    answer: findings
    also: { score: score-early }
    entry: [need-review]
    exit: [take-findings]
    on: { done: score, known: reconsider }

  score:
    actor: agent
    telemetry: scorer
    fresh: true
    contract: merge-probability-scorer
    brief: score
    answer: score
    exit: [require-receipts, take-score, decide]
    on: { done: apply, ready: describe, unreviewed: review, changed: verify }

  # The work is as the reviewer saw it, so its marks hold.
  reconsider:
    actor: code
    exit: [need-score, decide]
    on: { done: apply, ready: describe, unreviewed: review, unscored: score }

  apply:
    actor: agent
    telemetry: builder:apply_findings
    contract: builder
    part: Findings
    brief: findings
    answer: change
    tries: 6
    exit: [handle-giving-up, handle-stop, take-change, commit-work, gate-change, take-refusals, notice-no-change]
    on: { done: verify, nothing: review, stop: record-outcome }

  # Publish: only what the person has seen.
  describe:
    actor: agent
    telemetry: builder:initial
    contract: builder
    part: The description
    brief: description
    answer: description
    entry: [note-authorship, keep-edited-text]
    exit: [require-receipts, take-description]
    on: { done: recheck, known: recheck, changed: verify }

  recheck:
    actor: code
    exit: [notice-new-terms, recheck-issue]
    on: { done: approve, changed: verify, contested: contested, stop: record-outcome }

  # The issue or the project has changed since the work began.
  contested:
    actor: human
    exit: [ask-about-blockers]
    on: { done: approve }

  approve:
    actor: human
    required: true
    answer: request
    exit: [take-request, require-receipts, ask-to-publish]
    on:
      done: publish
      change-code: revise
      change-text: describe
      changed: verify
      unread: reread-policy
      rebase: rebase
      stop: record-outcome

  reread-policy:
    <<: *reading
    on: { done: recheck, known: recheck }

  # The person asked for a change instead of approving.
  revise:
    actor: agent
    telemetry: builder:apply_findings
    contract: builder
    brief: request
    answer: change
    also: { describe: description-early }
    tries: 6
    exit: [handle-refusal, handle-stop, take-change, commit-work, gate-change]
    on: { done: verify, refused: approve, stop: record-outcome }

  # The base has dropped a commit that the change stands on.
  rebase:
    actor: code
    exit: [rebase-work]
    on: { done: verify, conflict: resolve-rebase }

  resolve-rebase:
    actor: agent
    contract: builder
    brief: rebase-conflict
    answer: change
    exit: [finish-pick]
    on: { done: rebase }

  publish:
    actor: code
    detached: true
    exit: [check-eligibility, recheck-issue, open-pull-request]
    on:
      done: number-changelog
      unapproved: approve
      unread: reread-policy
      contested: contested
      rebase: rebase
      stop: record-outcome

  number-changelog:
    actor: code
    detached: true
    exit: [number-changelog]
    on: { done: checks }

  checks:
    actor: code
    detached: true
    exit: [await-checks]
    on: { done: mark-ready, unsettled: distil-round, unread: read-checks, stop: record-outcome }

  # A status of another service says in words what it waits for. With no model at hand, keywords guess.
  read-checks:
    actor: agent
    contract: opensource-contributor
    brief: check-waits
    answer: check-waits
    exit: [take-check-readings]
    on: { done: checks, exhausted: distil-round }

  mark-ready:
    actor: code
    exit: [mark-ready]
    on: { done: distil-round, stop: record-outcome }

  # Cards are drawn once all is sent. With no model at hand they are left for later.
  distil-round:
    actor: agent
    contract: lesson-distiller
    part: Cards
    brief: lessons
    answer: lessons
    tries: 3
    entry: [gather-past-reviews, need-lessons]
    exit: [take-lessons]
    on: { done: parked, unneeded: parked, exhausted: parked }

  # Follow: a sync wakes a parked run. Each round passes the nodes below in order, and skips those that it does not need.
  parked:
    actor: code
    answer: round-request
    exit: [take-own-request, read-pull-request]
    on: { round: catch-up, nudge: approve-round, ready: mark-ready, halt: halted, stop: record-outcome }

  catch-up:
    actor: code
    telemetry: resolve-comments
    exit: [catch-up]
    on: { done: classify, conflict: resolve-conflict }

  resolve-conflict:
    actor: agent
    contract: builder
    brief: conflict
    answer: change
    exit: [handle-obstacle, finish-merge]
    on: { done: catch-up, stuck: stuck, halt: halted, exhausted: stuck }

  classify:
    actor: agent
    contract: resolve-comments
    brief: comments
    answer: classification
    also: { address: address-ahead, reply: replies-ahead }
    entry: [need-readings]
    exit: [take-readings]
    on:
      done: audit-request
      unneeded: audit-request
      more: classify
      halt: halted
      stop: record-outcome
      exhausted: stuck

  audit-request:
    actor: agent
    contract: impact-auditor
    brief: audit-request
    answer: impact
    entry: [list-requested-callers]
    exit: [settle-audit]
    on: { done: address, unneeded: address, stop: decline-refactor, exhausted: decline-refactor }

  decline-refactor:
    actor: code
    exit: [decline-refactor]
    on: { done: address }

  address:
    actor: agent
    telemetry: builder:apply_comments
    contract: builder
    brief: address
    answer: change
    also: { reply: replies-ahead }
    tries: 6
    entry: [need-change]
    exit: [handle-obstacle, notice-no-edit, take-change, commit-work, gate-round]
    on:
      done: weigh-round
      unneeded: weigh-round
      nothing: weigh-round
      stuck: stuck
      halt: halted
      exhausted: stuck

  # The base is taken in only now, since a comment may say how. A round that pushes nothing needs no checks.
  weigh-round:
    actor: code
    exit: [update-branch, need-receipts]
    on: { done: verify-round, conflict: resolve-conflict, stuck: stuck, vouched: weigh-review, unneeded: reply }

  verify-round:
    actor: code
    detached: true
    exit: [await-baseline, commit-work, regate-round, gather-evidence, hold-to-receipts]
    on: { done: audit-round, failed: repair-round, untested: repair-round-recipe, stuck: stuck }

  repair-round:
    actor: agent
    contract: builder
    brief: repair
    answer: change
    tries: 6
    exit: [notice-dispute, handle-obstacle, notice-no-edit, take-change, commit-work, gate-round]
    on:
      {
        done: weigh-round,
        nothing: verify-round,
        stuck: stuck,
        halt: halted,
        exhausted: stuck,
        disputed: repair-round-recipe,
      }

  repair-round-recipe:
    actor: agent
    detached: true
    contract: repo-profiler
    part: The recipe
    brief: commands
    answer: commands
    tries: 6
    exit: [take-recipe, allow-programs, supply-tools, try-recipe]
    on: { done: verify-round }

  audit-round:
    actor: agent
    contract: impact-auditor
    brief: audit
    answer: impact
    entry: [list-affected-callers]
    exit: [settle-audit]
    on: { done: weigh-review, unneeded: weigh-review, stop: stuck, exhausted: stuck }

  # Only a round that alters behaviour is reviewed.
  weigh-review:
    actor: code
    exit: [need-round-review]
    on: { done: reprobe-round, unneeded: reply }

  reprobe-round:
    actor: code
    detached: true
    exit: [rerun-probes]
    on: { done: review-round, failed: apply-round }

  review-round:
    actor: agent
    telemetry: reviewer-dispatcher
    fresh: true
    contract: reviewer-dispatcher
    part: Findings
    brief: round-review
    answer: findings
    entry: [need-review]
    exit: [take-findings]
    on: { done: weigh-findings, known: weigh-findings, exhausted: stuck }

  weigh-findings:
    actor: code
    exit: [weigh-findings]
    on: { done: apply-round, ready: reply }

  apply-round:
    actor: agent
    telemetry: builder:apply_findings
    contract: builder
    part: Findings
    brief: findings
    answer: change
    also: { reply: replies-ahead }
    tries: 6
    exit: [handle-giving-up, handle-obstacle, take-change, commit-work, gate-round, take-refusals, notice-no-change]
    on: { done: weigh-round, nothing: review-round, stuck: stuck, halt: halted, exhausted: stuck }

  reply:
    actor: agent
    telemetry: resolve-comments
    contract: resolve-comments
    brief: replies
    answer: replies
    entry: [need-words]
    exit: [require-round-receipts, take-words]
    on: { done: approve-round, unneeded: approve-round, changed: weigh-round, exhausted: stuck }

  approve-round:
    actor: human
    required: true
    answer: round-request
    exit: [take-round-request, recheck-pull-request, require-round-receipts, ask-to-send]
    on:
      done: send
      again: catch-up
      changed: weigh-round
      nothing: distil-round
      skip: parked
      overtaken: parked
      stuck: stuck
      unread: reread-policy-round
      stop: record-outcome

  reread-policy-round:
    <<: *reading
    on: { done: approve-round, known: approve-round }

  send:
    actor: code
    detached: true
    exit: [recheck-pull-request, send-round]
    on:
      done: distil-round
      pushed: checks
      unapproved: approve-round
      unread: reread-policy-round
      diverged: catch-up
      overtaken: parked
      stuck: stuck
      stop: record-outcome

  # The round cannot be finished. The person gives a hint or skips it, and the run goes on either way.
  stuck:
    actor: human
    answer: round-request
    entry: [name-obstacle]
    exit: [take-round-request, ask-to-skip]
    on: { again: catch-up, skip: parked }

  # A comment tried to redirect the agent. Only `superhuman clear` leads on.
  halted:
    actor: human
    required: true
    entry: [raise-alarm]
    exit: [await-clearing]
    on: { done: parked }

  # Learn: the outcome is recorded before anything needs the model.
  record-outcome:
    actor: code
    exit: [end-with-finding, settle-ending, record-outcome]
    on: { done: last-comments }

  last-comments:
    actor: agent
    contract: resolve-comments
    brief: comments
    answer: classification
    entry: [need-readings]
    exit: [take-closing, take-readings]
    on: { done: distil, unneeded: distil, more: last-comments, stop: distil, halt: end, exhausted: distil }

  distil:
    actor: agent
    contract: lesson-distiller
    part: Cards
    brief: lessons
    answer: lessons
    tries: 3
    entry: [need-lessons]
    exit: [take-lessons]
    on: { done: end, unneeded: end, exhausted: end }

  end:
    actor: code
