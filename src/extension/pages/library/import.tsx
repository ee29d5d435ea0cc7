import { useEffect, useRef, useState } from 'preact/hooks';
import { type Wrapper, writeWrapper } from '../../../wrapper/index.ts';
import { askBackground, type Entry, freeName } from '../../protocol/index.ts';
import { Button, Notice, Problem } from '../../ui/index.ts';
import type { Run } from '../shared/activity.tsx';
import { describeRestore, readFile } from './transfer.ts';

const storedEntries = async (): Promise<Entry[]> => (await askBackground('library', {})).entries;

/** Imports by file or drop. A wrapper with the name of a stored one waits for the user's decision. */
export function useImport(change: Run) {
  const [clashes, setClashes] = useState<{ wrapper: Wrapper; stored: Entry }[]>([]);
  const input = useRef<HTMLInputElement>(null);

  async function importFile(file: File): Promise<string | undefined> {
    const read = await readFile(file);
    if ('backup' in read) {
      return describeRestore(await askBackground('restore', { wrappers: read.backup }));
    }
    const { wrapper } = read;
    const namesakes = (await storedEntries()).filter((entry) => entry.wrapper.name === wrapper.name);
    if (namesakes.some((entry) => writeWrapper(entry.wrapper) === writeWrapper(wrapper))) {
      return `“${wrapper.name}” is already in the library.`;
    }
    const [stored] = namesakes;
    if (stored) return void setClashes((others) => [...others, { wrapper, stored }]);
    await askBackground('add', { wrapper, note: `Imported from ${file.name}` });
    return `Imported “${wrapper.name}”.`;
  }

  const importFiles = (files: File[]) =>
    change(async () => {
      const [done, errors]: [(string | undefined)[], string[]] = [[], []];
      for (const file of files)
        await importFile(file).then(
          (text) => done.push(text),
          ({ message }) => errors.push(message),
        );
      const text = done.filter(Boolean).join(' ');
      if (!errors.length) return text;
      const problems = errors.map((message) => <Problem key={message} message={message} />);
      return { tone: text ? 'warn' : 'bad', text: [text, problems] };
    });

  useEffect(() => {
    const stop = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dropping', event.type === 'dragover');
      if (event.type === 'drop') void importFiles([...event.dataTransfer.files]);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, onDrag, { signal: stop.signal });
    return () => stop.abort();
  }, []);

  const [clash] = clashes;
  const decide = (choice: 'both' | 'replace' | 'skip') =>
    change(async () => {
      if (!clash) return;
      const { wrapper, stored } = clash;
      const name = freeName(wrapper.name, await storedEntries());
      const base = { id: stored.id, revision: stored.revision };
      if (choice === 'both') await askBackground('add', { wrapper: { ...wrapper, name }, note: 'Imported' });
      const saved =
        choice === 'replace' && (await askBackground('save', { wrapper, base, note: 'Replaced by an import' }));
      setClashes((all) => all.slice(1));
      if (saved) return saved.notice ?? `Replaced “${wrapper.name}”. The one before is in its history.`;
      return choice === 'both' ? `Imported as “${name}”.` : undefined;
    });

  function onChoose({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    void importFiles([...(currentTarget.files ?? [])]);
    // Lets the same file be chosen again.
    currentTarget.value = '';
  }

  return {
    choose: () => input.current?.click(),
    prompt: (
      <>
        <input ref={input} type="file" accept=".json" multiple hidden onChange={onChoose} />
        {clash && (
          <Notice
            tone="warn"
            action={
              <>
                <Button kind="primary" onClick={() => decide('both')}>
                  Keep both
                </Button>
                <Button onClick={() => decide('replace')}>Replace</Button>
                <Button onClick={() => decide('skip')}>Skip</Button>
              </>
            }
          >
            The library has a different wrapper named “{clash.wrapper.name}”.
          </Notice>
        )}
      </>
    ),
  };
}
