import { checkoutElectron } from '../../../scripts/steps/checkout-electron';

export default async function setup() {
  await checkoutElectron();
}
