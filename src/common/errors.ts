/** Bad input, with a message that names the cause. Any other error is a fault in Limpet. */
export class InputError extends Error {
  override name = 'InputError';
}
