import type { Language } from './language.ts';
import { BARE_VERSION, CHARACTER, DOUBLE, everyMatchOf, linesStarting, SLASHES, words } from './syntax.ts';

export const go: Language = {
  name: 'Go',
  endings: ['go'],
  pitfalls: 'dropped or unwrapped errors, nil maps and interfaces, aliased slices, leaked goroutines, races',
  manifests: words('go.mod go.work'),
  lockFiles: { 'go.sum': 'go mod tidy', 'go.work.sum': 'go work sync' },
  versionFiles: ['.go-version'],
  runtimes: [
    {
      title: 'Go',
      names: ['go', 'golang'],
      program: 'go',
      conda: 'go-nocgo',
      versionArgument: 'version',
      pins: { '.go-version': BARE_VERSION, 'go.mod': /^go (\d+(?:\.\d+)*)/m },
      installs: ['~/sdk'],
      rootVariable: 'GOROOT',
    },
  ],
  guess: ({ has }) =>
    has('go.mod')
      ? { setup: ['go mod download'], smoke: ['go build ./...'], lint: ['go vet ./...'], test: 'go test ./...' }
      : undefined,
  testFiles: [/[_-](?:unit)?tests?\.go$/],
  definitions: {
    function: linesStarting(String.raw`func (\w+)`),
    type: linesStarting(String.raw`type (\w+)`),
    constant: linesStarting(String.raw`const (\w+)`),
  },
  dialect: {
    endings: ['go'],
    inert: everyMatchOf(SLASHES, DOUBLE, CHARACTER, /`[^`]*`/),
    definition: everyMatchOf(/^func (?:\([^()\n]*\) )?(\w+)/),
    leftovers: { print: /^\s*(?:print(?:ln)?|fmt\.Print\w*)\(/ },
  },
  tools: {
    allowed: words('go gotestsum'),
    linters: words('gofmt gofumpt goimports golangci-lint staticcheck'),
    installing: [[/^go$/, /^(?:mod|get|install)$/]],
  },
  toolchain: { roots: { GOROOT: undefined }, inherited: ['GOTOOLCHAIN'], prefixes: ['go'] },
};
