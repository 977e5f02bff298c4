# Runs the invited loop on GitHub Actions. See invited-loop.md, and save this under .github/workflows/.
name: superhuman
on:
  issue_comment:
    types: [created, edited]
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  watch:
    if: >-
      contains(fromJSON(vars.AUTHORIZED_USERS), github.event.comment.user.login) &&
      !contains(github.event.comment.body, '<!-- superhuman:')
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    concurrency:
      group: superhuman-${{ github.event.issue.number }}
      # Otherwise a third comment cancels the job of the second.
      queue: max
    env:
      # The state is a file on a release of a private repo, one release for each thread.
      GH_REPO: ${{ vars.STATE_REPOSITORY }}
      TAG: thread-${{ github.repository_id }}-${{ github.event.issue.number }}
    steps:
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.SUPERHUMAN_REPOSITORY }}
          ref: ${{ vars.SUPERHUMAN_COMMIT }}
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install the plugin, Claude Code and the sandbox
        run: |
          npm ci --omit=dev --ignore-scripts
          npm install --global @anthropic-ai/claude-code
          sudo apt-get update
          sudo apt-get install --yes bubblewrap socat ripgrep apparmor-profiles
          sudo apparmor_parser -r /usr/share/apparmor/extra-profiles/bwrap-userns-restrict
      - name: Restore the state
        id: restore
        env:
          GH_TOKEN: ${{ secrets.CONTRIBUTOR_TOKEN }}
        run: |
          if [ "$(gh api "repos/${GH_REPO:?Set STATE_REPOSITORY}" --jq .private)" != true ]; then
            echo "::error::$GH_REPO must be a private repo that the token can read."
            exit 1
          fi
          tags=$(gh api "repos/$GH_REPO/releases" --paginate --jq '.[].tag_name')
          grep -qxF "$TAG" <<< "$tags" || gh release create "$TAG" --notes 'The state of one thread.'
          newest='.assets | map(select(.state == "uploaded")) | max_by(.createdAt) | .name // ""'
          file=$(gh release view "$TAG" --json assets --jq "$newest")
          if [ -n "$file" ]; then gh release download "$TAG" --pattern "$file" --output - | tar -xz -C ~; fi
          mkdir -p ~/.superhuman
          echo "file=$file" >> "$GITHUB_OUTPUT"
      - name: Follow the comment
        timeout-minutes: 160
        env:
          AUTHORIZED_USERS: ${{ vars.AUTHORIZED_USERS }}
          GH_TOKEN: ${{ secrets.CONTRIBUTOR_TOKEN }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: |
          jq -n --argjson users "$AUTHORIZED_USERS" '{authorizedUsers: $users}' > ~/.superhuman/config.json
          bin/superhuman watch --event "$GITHUB_EVENT_PATH"
      - name: Save the state
        if: always() && steps.restore.outcome == 'success'
        env:
          GH_TOKEN: ${{ secrets.CONTRIBUTOR_TOKEN }}
          EARLIER: ${{ steps.restore.outputs.file }}
        run: |
          file="$RUNNER_TEMP/state-$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT.tar.gz"
          tar -czf "$file" -C ~ --exclude=.superhuman/caches .superhuman
          gh release upload "$TAG" "$file"
          if [ -n "$EARLIER" ]; then gh release delete-asset "$TAG" "$EARLIER" --yes; fi
