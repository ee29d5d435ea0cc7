/** Where a file is damaged is told in the format's own terms, which help only someone who edits it. */
const DAMAGE = /^(.*? is damaged) (at .*)$/s;

/** An error's message, with anything technical one click away. */
export function Problem({ message }: { message: string }) {
  const [, plain, place] = DAMAGE.exec(message) ?? [];
  if (!plain) return <p>{message}</p>;
  return (
    <details>
      <summary>{plain}.</summary>
      <code>{place}</code>
    </details>
  );
}
