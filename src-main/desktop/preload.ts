import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge } from '../../src-shared/contract/desktop.ts';

// Only this file of src-main runs in a page, so the rest is checked without the DOM's types.
declare const window: {
  addEventListener(
    type: 'message',
    listener: (event: { source: unknown; data: unknown; ports: never[] }) => void,
  ): void;
};

// A port cannot cross the context bridge, so the page posts it to its own window.
window.addEventListener('message', (event) => {
  if (event.source === window && event.ports.length === 1)
    ipcRenderer.postMessage('connect', event.data, [...event.ports]);
});

contextBridge.exposeInMainWorld('tiltyard', { pathOf: (file) => webUtils.getPathForFile(file) } satisfies Bridge);
