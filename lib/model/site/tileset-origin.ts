/**
 * The origin of a tileset's address; unset if stations could not be allowed to fetch from it. It goes into the page's
 * content security policy, where `;` and `*` have a meaning and IPv6 addresses have none.
 */
export function tilesetOriginOf(address: string | null | undefined): string | undefined {
  if (!address || !URL.canParse(address)) return undefined;
  const { origin, username, password } = new URL(address);
  const isPlain = /^https?:\/\/[a-z\d.-]+(:\d+)?$/.test(origin) && !address.trim().toLowerCase().startsWith("blob:");
  return isPlain && !username && !password ? origin : undefined;
}
