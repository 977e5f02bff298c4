// The languages of which little more is known than their names.
import type { Language } from './language.ts';
import { BY_KEYWORD, DOUBLE, everyMatchOf, HASH, SINGLE, SLASHES, TRIPLE, words } from './syntax.ts';

const definition = everyMatchOf(BY_KEYWORD);
const ENDINGS = { Scala: 'scala', Lua: 'lua', Haskell: 'hs', Vue: 'vue', Svelte: 'svelte', Shell: 'sh' };

export const others: Language[] = [
  {
    name: 'Databases',
    endings: [],
    runtimes: [
      {
        title: 'PostgreSQL',
        names: ['postgresql', 'postgres'],
        program: 'postgres',
        conda: 'postgresql',
        series: 0,
        installs: ['/usr/lib/postgresql'],
      },
      { title: 'MySQL', names: ['mysql'], program: 'mysqld', conda: 'mysql-server', series: 0 },
      { title: 'Redis', names: ['redis', 'redis-server'], program: 'redis-server', conda: 'redis-server', series: 0 },
      { title: 'MongoDB', names: ['mongodb'], program: 'mongod', conda: 'mongodb', series: 0 },
    ],
  },
  {
    name: 'Perl',
    endings: ['pl'],
    dialect: { endings: words('pl pm t'), inert: everyMatchOf(HASH, TRIPLE, DOUBLE, SINGLE), definition },
    tools: {
      interpreters: /^perl$/,
      allowed: [],
      editingInPlace: ['perl'],
    },
  },
  {
    name: 'Zig',
    endings: ['zig'],
    dialect: { endings: ['zig'], inert: everyMatchOf(SLASHES, TRIPLE, DOUBLE, SINGLE), definition },
  },
  { name: 'Nix', endings: [], lockFiles: { 'flake.lock': 'nix flake lock' } },
  { name: 'HCL', endings: [], lockFiles: { '.terraform.lock.hcl': null } },
  ...Object.entries(ENDINGS).map(([name, ending]) => ({ name, endings: [ending] })),
];
