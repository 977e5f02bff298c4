import { languageOf } from './languages.ts';
import { isTestPath } from './paths.ts';

const FRAGMENT_FOLDER =
  /(?:^|\/)(?:\.changesets?|\.?change(?:s|logs?)(?:\.d)?|news(?:\.d|fragments)?|release-?notes|upcoming_changes)\//i;
const CHANGELOG = /(?:^|\/)(?:change(?:s|log)|history|news|release[-_]?notes)(?:\.(?:md|rst|txt|adoc))?$/i;

export function isChangelog(path: string): boolean {
  return CHANGELOG.test(path);
}

/** One change's entry, in a folder from which a release assembles the changelog. */
export function isChangelogFragment(path: string): boolean {
  // A folder named `news` or `changes` can also be a part of the product.
  return FRAGMENT_FOLDER.test(path) && !languageOf(path) && !path.endsWith('.html');
}

export function isChangelogEntry(path: string): boolean {
  return (isChangelog(path) || isChangelogFragment(path)) && !isTestPath(path);
}
