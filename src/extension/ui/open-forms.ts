import { useLayoutEffect, useRef } from 'preact/hooks';

/** Applies what is typed in a form, and says whether it could. If not, the form shows why. */
type Submit = () => boolean;

const open = new Set<Submit>();

/** Has a form submitted by `submitOpenForms`, and when it is taken off the screen, so that no edit is dropped. */
export function useOpenForm(submit: Submit): void {
  const latest = useRef(submit);
  latest.current = submit;
  useLayoutEffect(() => {
    const submitLatest: Submit = () => latest.current();
    open.add(submitLatest);
    return () => {
      open.delete(submitLatest);
      submitLatest();
    };
  }, []);
}

export const submitOpenForms = (): boolean => [...open].every((submit) => submit());
