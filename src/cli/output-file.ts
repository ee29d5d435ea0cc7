import { rmSync, type Stats } from 'node:fs';
import { access, constants, type FileHandle, open, realpath, rename, stat } from 'node:fs/promises';
import { dirname, format, parse } from 'node:path';
import { InputError } from '../common/errors.ts';
import { about, NOT_A_FILE } from './files.ts';

/** Where the rows of a run that was cut short go, when its output exists already. */
export function partialPathOf(path: string): string {
  const { dir, name, ext } = parse(path);
  return format({ dir, name: `${name}.partial`, ext });
}

/** A file that is written beside its path, so that whatever is there stays whole until this one is. */
export class OutputFile {
  readonly #path: string;
  /** The path, through any links. */
  readonly #target: string;
  readonly #earlier: Stats | undefined;
  readonly #draft: string;
  readonly #discard = (): void => rmSync(this.#draft, { force: true });
  #handle?: FileHandle;

  private constructor(path: string, target: string, earlier: Stats | undefined) {
    this.#path = path;
    this.#target = target;
    this.#earlier = earlier;
    this.#draft = this.isRegular ? `${target}.${process.pid}.tmp` : target;
  }

  /** Fails at once if the path cannot be written. Nothing is touched until there is something to write. */
  static at(path: string): Promise<OutputFile> {
    return about(path, async () => {
      const earlier = await stat(path).catch(() => undefined);
      if (earlier?.isDirectory()) throw new InputError(NOT_A_FILE);
      const file = new OutputFile(path, earlier?.isFile() ? await realpath(path) : path, earlier);
      if (earlier) await access(path, constants.W_OK);
      if (file.isRegular) await access(dirname(file.#target), constants.W_OK);
      return file;
    });
  }

  /** A device, a named pipe or one of the process's own streams is written to directly. */
  get isRegular(): boolean {
    return !/^\/dev\/(?:std|fd\/)/.test(this.#path) && (this.#earlier?.isFile() ?? true);
  }

  write(data: string | Uint8Array): Promise<void> {
    return about(this.#path, async () => {
      if (!this.#handle) {
        if (this.isRegular) process.once('exit', this.#discard);
        this.#handle = await open(this.#draft, 'w');
        if (this.#earlier?.isFile()) await this.#handle.chmod(this.#earlier.mode);
      }
      await this.#handle.writeFile(data);
    });
  }

  /** Puts the file in its place in one step or, if it is not whole and another is there, beside that. Gives its path. */
  close(isWhole: boolean): Promise<string> {
    return about(this.#path, async () => {
      if (this.isRegular) await this.#handle?.sync();
      await this.#handle?.close();
      const isBeside = !isWhole && this.isRegular && this.#earlier;
      if (this.isRegular) await rename(this.#draft, isBeside ? partialPathOf(this.#path) : this.#target);
      process.off('exit', this.#discard);
      return isBeside ? partialPathOf(this.#path) : this.#path;
    });
  }
}
