import { selectorAs } from '../../../export/index.ts';
import { isJsonPath, type Locator, type RecordLocator, shownSelector } from '../../../wrapper/index.ts';
import { Button } from '../../ui/index.ts';
import { type Run, withNotes } from './activity.tsx';

const LANGUAGES = { xpath: 'XPath', css: 'CSS', jsonpath: 'JSONPath' } as const;

interface SelectorsProps {
  locators: Locator[];
  /** What a list's slot starts from. */
  record?: RecordLocator;
  run: Run;
}

/** One selector for each layout, newest first, each to copy as XPath or CSS, or as the JSONPath that it is. */
export function Selectors({ locators, record, run }: SelectorsProps) {
  const copy = (language: keyof typeof LANGUAGES, locator: Locator) =>
    run(async () => {
      const { text, notes } = selectorAs(language, locator, record);
      if (text === null) throw new Error(notes.join(' '));
      await navigator.clipboard.writeText(text);
      return withNotes(`Copied ${text}`, notes);
    });

  return (
    <>
      {locators.map((locator) => (
        <div class="row stored" key={locator.xpath + locator.attribute}>
          <code class="selector grow">{shownSelector(locator)}</code>
          {(isJsonPath(locator.xpath) ? (['jsonpath'] as const) : (['xpath', 'css'] as const)).map((language) => (
            <Button
              key={language}
              kind="quiet"
              icon={language === 'css' ? undefined : 'copy'}
              label={`Copy as ${LANGUAGES[language]}`}
              onClick={() => copy(language, locator)}
            >
              {LANGUAGES[language]}
            </Button>
          ))}
        </div>
      ))}
    </>
  );
}
