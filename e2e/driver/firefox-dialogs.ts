import type { FirefoxEngine } from './firefox.ts';
import { until } from './until.ts';

// Firefox's own prompts and dialogs, and its real popup, which only its window can reach.

/** Has Firefox prompt for a permission while `ask` runs, and refuses it as a user would. */
export async function refusing({ inWindow }: FirefoxEngine, ask: () => Promise<void>): Promise<void> {
  const prompts = (on: boolean) =>
    inWindow(`Services.prefs.setBoolPref('extensions.webextOptionalPermissionPrompts', ${on})`);
  const refuse = `gBrowser.browsers.some((browser) => {
    const prompt = PopupNotifications.getNotification('addon-webext-permissions', browser);
    prompt?.secondaryActions[0].callback({});
    prompt?.remove();
    return prompt;
  })`;
  await prompts(true);
  try {
    await ask();
    await until(() => inWindow(refuse), 'Firefox prompts for a permission');
  } finally {
    await prompts(false);
  }
}

/** Clicks a button in the real popup, once it is there. */
export async function pushInPopup({ inWindow }: FirefoxEngine, text: string): Promise<void> {
  const script = `{
    const button = [...content.document.querySelectorAll('button')].find((each) => each.textContent === '${text}');
    sendAsyncMessage('limpet:pushed', Boolean(button));
    button?.click();
  }`;
  const push = `new Promise((resolve) => {
    const { messageManager } = limpetPopup.querySelector('browser');
    messageManager.addMessageListener('limpet:pushed', ({ data }) => resolve(data));
    messageManager.loadFrameScript(${JSON.stringify(`data:,${encodeURIComponent(script)}`)}, false);
  })`;
  await until(() => inWindow(push), `the popup has a ${text} button`);
}

/**
 * Turns on "Always ask where to save files" while `download` runs. A stand-in for the system's dialog closes the
 * popup, as the real one does by taking the focus, and chooses `path` only once the popup's page is gone.
 */
export async function savingAs(
  { inWindow }: FirefoxEngine,
  path: string,
  download: () => Promise<void>,
): Promise<void> {
  const asks = (on: boolean) => inWindow(`Services.prefs.setBoolPref('browser.download.useDownloadDir', ${!on})`);
  await inWindow(`(() => {
    const picker = {
      QueryInterface: ChromeUtils.generateQI(['nsIFilePicker']),
      file: Cc['@mozilla.org/file/local;1'].createInstance(Ci.nsIFile),
      init() {},
      appendFilter() {},
      appendFilters() {},
      open(answer) {
        window.choosePath = () => answer.done(Ci.nsIFilePicker.returnOK);
        limpetPopup.hidePopup();
      },
    };
    picker.file.initWithPath(${JSON.stringify(path)});
    const factory = { createInstance: (id) => picker.QueryInterface(id) };
    Components.manager.QueryInterface(Ci.nsIComponentRegistrar)
      .registerFactory(Services.uuid.generateUUID(), '', '@mozilla.org/filepicker;1', factory);
  })()`);
  await asks(true);
  try {
    await download();
    const isAsking = `'choosePath' in window && !document.querySelector('.webextension-popup-browser')`;
    await until(() => inWindow(isAsking), 'Firefox asks where to save, with the popup gone');
    await inWindow('choosePath()');
  } finally {
    await asks(false);
  }
}
