import * as v from 'valibot';
import { InputError } from '../../../common/errors.ts';
import { decodeText } from '../../../sources/parse.ts';
import { count } from '../../../text/phrases.ts';
import { LIMITS, readWrapper, type Wrapper } from '../../../wrapper/index.ts';
import { type BackedUp, BackedUpSchema, type Restored } from '../../protocol/library.ts';

const BACKUP = { format: 'limpet-backup', version: 1 };
/** Chrome passes no message over 64 MB. */
const BACKUP_BYTES = 60_000_000;
const BackupSchema = v.object({ version: v.literal(BACKUP.version), wrappers: v.array(BackedUpSchema) });

export const writeBackup = (wrappers: BackedUp[]): string => JSON.stringify({ ...BACKUP, wrappers });

function readBackup(text: string): BackedUp[] {
  let data: { version?: number };
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw new InputError(`This backup is not valid JSON: ${(error as Error).message}`);
  }
  if (Number(data.version) > BACKUP.version) throw new InputError('This backup is from a newer Limpet. Update Limpet.');
  const { success, issues, output } = v.safeParse(BackupSchema, data, { abortEarly: true });
  if (!success) {
    const [issue] = issues;
    const message = issue.message.slice(0, 300);
    const isWrapper = issue.path?.at(-1)?.key === 'wrapper';
    throw new InputError(
      isWrapper
        ? `A wrapper in it cannot be read. ${message}`
        : `This backup is damaged at ${v.getDotPath(issue)}: ${message}.`,
    );
  }
  return output.wrappers;
}

/** Reads a wrapper file or a backup. An error names the file and the cause. */
export async function readFile(file: File): Promise<{ wrapper: Wrapper } | { backup: BackedUp[] }> {
  try {
    if (file.size > BACKUP_BYTES) {
      throw new InputError(
        `It is over the limits of ${LIMITS.wrapperBytes / 1e6} MB for a wrapper and ${BACKUP_BYTES / 1e6} MB for a backup.`,
      );
    }
    const text = decodeText(new Uint8Array(await file.arrayBuffer()));
    return /"format"\s*:\s*"limpet-backup"/.test(text) ? { backup: readBackup(text) } : { wrapper: readWrapper(text) };
  } catch (error) {
    throw new InputError(`${file.name} was not imported. ${(error as Error).message}`);
  }
}

export function describeRestore(all: Restored[]): string {
  const namesOf = (wanted: Restored['outcome']): string[] =>
    all.filter(({ outcome }) => outcome === wanted).map(({ name }) => `“${name}”`);
  const present = namesOf('present').length;
  const restored = all.length - present - namesOf('older').length;
  return [
    `Restored ${count(restored, 'wrapper')}${present ? `; ${present} already here` : ''}.`,
    ...namesOf('updated').map((name) => `${name} is now the backup’s newer version.`),
    ...namesOf('older').map((name) => `${name} is newer here, and has the backup’s version in its History.`),
    ...namesOf('renamed').map((name) => `${name} has a new name, since a different wrapper has its old one.`),
  ].join(' ');
}
