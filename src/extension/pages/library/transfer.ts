import * as v from 'valibot';
import { InputError } from '../../../common/errors.ts';
import { decodeText } from '../../../sources/parse.ts';
import { checkWrapper, LIMITS, readWrapper, type Wrapper } from '../../../wrapper/index.ts';
import { type BackedUp, BackedUpSchema } from '../../protocol/library.ts';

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
    throw new InputError(`This backup is damaged at ${v.getDotPath(issues[0])}: ${issues[0].message.slice(0, 200)}.`);
  }
  for (const { revisions } of output.wrappers) for (const { wrapper } of revisions) checkWrapper(wrapper);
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
