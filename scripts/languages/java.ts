// Java, and the languages that share its tools.
import { join } from 'node:path';
import type { Files, Guess, Language } from './language.ts';
import {
  BARE_VERSION,
  BY_KEYWORD,
  CHARACTER,
  DOUBLE,
  everyMatchOf,
  INDENT,
  linesStarting,
  SLASHES,
  TRIPLE,
  TYPED,
  words,
} from './syntax.ts';

const MODIFIERS = '(?:(?:public|protected|private|static|final|abstract|sealed|synchronized|default) )';

const pitfalls = 'null, `equals` and `hashCode`, unclosed resources, thread safety, binary compatibility';

export const java: Language = {
  name: 'Java',
  endings: ['java'],
  pitfalls,
  manifests: words('pom.xml *.gradle *.gradle.kts libs.versions.toml'),
  lockFiles: { 'gradle.lockfile': null },
  versionFiles: words('.java-version .sdkmanrc'),
  runtimes: [
    {
      title: 'Java',
      names: ['java', 'jdk', 'openjdk'],
      program: 'javac',
      conda: 'openjdk',
      pins: { '.java-version': BARE_VERSION, '.sdkmanrc': /^java=(\d+)/m },
      installs: words('$SDKMAN_DIR/candidates/java /usr/lib/jvm /Library/Java/JavaVirtualMachines'),
      rootVariable: 'JAVA_HOME',
    },
    { title: 'Maven', names: ['maven', 'mvn'], program: 'mvn', conda: 'maven' },
    { title: 'Gradle', names: ['gradle'], program: 'gradle', conda: 'gradle' },
  ],
  guess,
  testFiles: [/[a-z0-9]Tests?\.(?:java|kt)$/],
  // Gradle's source sets, such as `src/integrationTest` and `src/testFixtures`.
  testFolders: [/^(?:[a-z]+Test|testFixtures)$/],
  definitions: {
    function: linesStarting(String.raw`${INDENT}${MODIFIERS}+[\w.<>?,[\]]+ (\w+)\(`),
    type: linesStarting(String.raw`${MODIFIERS}*(?:class|interface|enum|record) (\w+)`),
    constant: linesStarting(String.raw`${INDENT}(?:\w+ )?static final (?:int|long|String) (\w+) =`),
  },
  dialect: {
    endings: words('java kt kts scala groovy'),
    inert: everyMatchOf(SLASHES, TRIPLE, DOUBLE, CHARACTER),
    definition: everyMatchOf(BY_KEYWORD, TYPED),
    leftovers: { print: /^\s*(?:System\.(?:out|err)\.)?print(?:ln|f)?\(/, skip: /@(?:Disabled|Ignore)\b/ },
  },
  tools: {
    interpreters: /^java$/,
    allowed: words('java javac mvn mvnw ./mvnw gradle gradlew ./gradlew ant'),
    publishingTasks: [
      [/^mvnw?$/, /(?:^|:)(?:deploy(?:-file)?|site-deploy|publish)$|^release:/],
      [/^gradlew?$/, /(?:^|:)(?:publish(?!\w*MavenLocal$)\w*|upload\w*|deploy\w*|release|closeAndRelease\w*)$/],
    ],
    alwaysInstalling: /^(?:mvnw?|gradlew?)$/,
  },
  toolchain: {
    roots: { SDKMAN_DIR: '.sdkman', JAVA_HOME: undefined },
    // Java takes its home folder from the system's list of users.
    variables: (home) => ({ MAVEN_OPTS: `-Duser.home=${home}`, GRADLE_USER_HOME: join(home, '.gradle') }),
    // Not `.m2/repository`, where `mvn install` puts the project itself.
    downloads: words('.gradle/caches .gradle/wrapper .gradle/jdks .m2/wrapper'),
    buildCaches: ['.gradle'],
  },
  packageName: /^(?:\t| {2}| {4})<artifactId>([^<]+)/m,
  runners: [
    {
      command: /^(?:\.\/)?mvnw? /,
      reports: '**/*-reports/TEST-*.xml',
      lines: { failed: /^\[ERROR\] (?!Tests run)(\S+) .*<<< (?:FAILURE|ERROR)!$/ },
      totals: [/Tests run: (?<total>\d+), Failures: (?<failed>\d+), Errors: (?<errors>\d+), Skipped: (?<skipped>\d+)$/],
    },
    {
      command: /^(?:\.\/)?gradlew? /,
      options: () => '--continue',
      reports: '**/test-results/**/TEST-*.xml',
      lines: { passed: /^(\S.* > .+) PASSED$/, failed: /^(\S.* > .+) FAILED$/ },
    },
  ],
  obstacles: {
    missing: [
      /^\[ERROR\] .*(?:could not be resolved|Non-resolvable)|Could not resolve dependencies/,
      /^\s*> Could not (?:resolve|download) /,
    ],
    compile: [/COMPILATION ERROR|Compilation failed/],
  },
  undefinedName: /^(?:\[ERROR\])?\s*symbol: |[Uu]nresolved reference|NoSuchMethod/,
};

export const kotlin: Language = { name: 'Kotlin', endings: ['kt'], pitfalls, guess };

function guess({ has }: Files): Guess | undefined {
  if (has('pom.xml')) return { test: `${has('mvnw') ? './mvnw' : 'mvn'} --batch-mode test` };
  const usesGradle = words('build settings').some((name) => has(`${name}.gradle`) || has(`${name}.gradle.kts`));
  return usesGradle ? { test: `${has('gradlew') ? './gradlew' : 'gradle'} test` } : undefined;
}
