/** The two words that the rest of the interface takes for granted. */
export function Glossary() {
  return (
    <p class="glossary muted">
      Each value that Limpet reads is a <dfn>slot</dfn>: one column of your data. Together the slots make a{' '}
      <dfn>wrapper</dfn>, which reads every page of the same kind.
    </p>
  );
}
