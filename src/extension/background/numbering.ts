import type { BackedUp } from '../protocol/library.ts';
import type { Revision } from './database.ts';
import { same } from './merge.ts';

type Version = BackedUp['revisions'][number];
export type Numbered = Omit<Revision, 'id'>;

const GOES_BACK = /^(?:Undone, back|Reverted) to version (\d{1,5})$/;

const targetOf = ({ note }: Version): number => Number(GOES_BACK.exec(note)?.[1] ?? 0);

/** The lowest number for the oldest version at which every note that names a version is true. */
function firstNumber(versions: Version[]): number {
  const isTrue = (version: Version, at: number, first: number): boolean => {
    const target = targetOf(version) - first;
    return target < 0 || (target < at && same(versions[target]?.wrapper, version.wrapper));
  };
  let first = 1;
  while (!versions.every((version, at) => isTrue(version, at, first))) first++;
  return first;
}

/**
 * A backed-up history, oldest first, with each version's number and where Undo goes from it. A backup from Limpet 0.1
 * holds neither, so there they are worked out from the notes.
 */
export function numbered({ revisions }: BackedUp): Numbered[] {
  const versions = revisions.toReversed();
  if (versions.every(({ revision = 0 }, at) => revision > (versions[at - 1]?.revision ?? 0))) {
    return versions as Numbered[];
  }
  const first = firstNumber(versions);
  const history: Numbered[] = [];
  for (const [at, version] of versions.entries()) {
    const isUndo = version.note.startsWith('Undone');
    const undo = isUndo ? history[targetOf(version) - first]?.undo : history.at(-1)?.revision;
    history.push({ ...version, revision: first + at, undo });
  }
  return history;
}
