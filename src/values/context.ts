/** What can settle a text that has two readings, the strongest first. Locales are in their standard form. */
export interface Context {
  /** The slot's own, which is the user's word. */
  locale?: string;
  /** The slot's texts on this page. */
  column?: ColumnTexts;
  /** What the page declares. Templates often declare the wrong one. */
  language?: string;
  /** The slot's labelled texts. They may come from the site's pages for another country. */
  examples?: ColumnTexts;
  /** The text is an attribute, which is as likely to be written for machines. */
  isAttribute?: boolean;
}

/** A slot's texts, which are gathered and studied only when one of them has two readings, and then once. */
export interface ColumnTexts {
  readonly texts: () => readonly string[];
}

export const columnOf = (texts: () => readonly string[]): ColumnTexts => ({ texts });

/** The one answer that all who answer give. */
export function unanimous<Answer>(answers: (Answer | undefined)[]): Answer | undefined {
  const given = new Set(answers.filter((answer) => answer !== undefined));
  return given.size === 1 ? [...given][0] : undefined;
}
