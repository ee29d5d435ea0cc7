import type { Choice } from '../../wrapper/index.ts';
import { Button } from './button.tsx';

/** A text that stands where a slot is read, and is not given. */
export interface Withheld extends Pick<Choice, 'path' | 'attribute'> {
  text: string;
}

/** More than these are a fault of the slot, and no exceptions to it. */
const MOST_SHOWN = 3;

interface WithheldTextsProps {
  texts: Withheld[];
  onPoint(path: string): unknown;
  onAccept(text: Withheld): unknown;
  onNonValue(text: string): unknown;
}

/** The user says of each whether it is a value, as "Free" is, or stands for none, as "Price on request" does. */
export function WithheldTexts({ texts, onPoint, onAccept, onNonValue }: WithheldTextsProps) {
  return (
    <>
      {texts.slice(0, MOST_SHOWN).map((each) => (
        <article
          key={each.text}
          class="doubt card row"
          onPointerEnter={() => onPoint(each.path)}
          onFocusIn={() => onPoint(each.path)}
        >
          <strong class="grow clip" dir="auto" title={each.text.slice(0, 500)}>
            {each.text.slice(0, 200)}
          </strong>
          <Button title="Give it, and others like it" onClick={() => onAccept(each)}>
            Is a value
          </Button>
          <Button title="Leave the cell empty, with no warning" onClick={() => onNonValue(each.text)}>
            Means no value
          </Button>
        </article>
      ))}
    </>
  );
}
