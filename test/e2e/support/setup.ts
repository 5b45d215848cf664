import { findElectron } from '#electron/cli/electron-runtime/find-electron';
import { provideDisplay } from './display';

export default async function setup() {
  await findElectron();
  return provideDisplay();
}
