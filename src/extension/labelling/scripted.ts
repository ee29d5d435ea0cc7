import type { Wrapper } from '../../model/index.ts';
import type { Stage } from './stage.ts';

/** The page before its scripts ran, if the browser's cache holds it. Nothing is requested. */
async function servedHtml(): Promise<string | undefined> {
  const response = await fetch(location.href, { cache: 'only-if-cached', mode: 'same-origin' });
  return response.ok ? new TextDecoder(document.characterSet).decode(await response.arrayBuffer()) : undefined;
}

/** Marks the slots that only the page's scripts create. Where that cannot be told, the wrapper is saved all the same. */
export async function markScripted(wrapper: Wrapper, stage: Stage): Promise<Wrapper> {
  try {
    const served = location.protocol.startsWith('http') && (await servedHtml());
    return served ? await stage.solve(await stage.read(), 'markScripted', { wrapper, served }) : wrapper;
  } catch {
    return wrapper;
  }
}
