import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { type AppEvent, type Bridge, CHANNELS } from '#shared/bridge';

type DroppedFile = Parameters<typeof webUtils.getPathForFile>[0];

const bridge: Bridge<DroppedFile> = {
  call: (name, request) => ipcRenderer.invoke(CHANNELS.call, name, request),
  // The page can't forge this path: a File has one only if it came from the user's own drop.
  openDropped: (file) => ipcRenderer.invoke(CHANNELS.drop, webUtils.getPathForFile(file)),
  onEvent(listener) {
    ipcRenderer.on(CHANNELS.event, (_event, event: AppEvent) => listener(event));
  },
};

contextBridge.exposeInMainWorld('equicover', bridge);
