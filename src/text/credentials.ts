const USER = /(\/\/)[^\s/?#]{1,500}@/g;
const SECRET_PARAMETER =
  /(?<=[?&;])(?:[\w-]{0,30}(?:token|secret|password|passwd|signature|credential|sessionid|sessid|api_?key)|auth|key|pwd|sid|sig|session)=[^\s&#]*&?/gi;

/** A text in which addresses have lost their user, password, tokens and session ids. */
export function withoutCredentials(text: string): string {
  const bare = text.replace(USER, '$1');
  const cut = bare.replace(SECRET_PARAMETER, '');
  return cut === bare ? bare : cut.replace(/[?&;](?=#|$)/, '');
}
