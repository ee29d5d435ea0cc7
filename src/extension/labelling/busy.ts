const BUSY =
  '[aria-busy=true], progress:not([value]), [role=progressbar]:not([aria-valuenow]), [class*=skeleton i], [class*=spinner i], [class*=loading i]';

/** Whether the page shows that more is on its way. */
export const isBusy = (): boolean =>
  document.readyState !== 'complete' ||
  [...document.querySelectorAll(BUSY)].some((element) => element.checkVisibility());
