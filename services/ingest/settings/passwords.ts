// A Skybrush Server's password is stored and used here, and never leaves ingest again.
import type { ReceiverSettings, SkybrushServer } from "#contract/api/config-schemas.ts";

export function withoutPasswords(settings: ReceiverSettings): ReceiverSettings {
  const skybrushServers = settings.skybrushServers.map(({ password, ...server }) =>
    password ? { ...server, hasPassword: true } : server,
  );
  return { ...settings, skybrushServers };
}

/**
 * A server that is given without a password keeps its own, and an empty one removes it. It does not follow the server to
 * another address, or changing the address would be a way to read it.
 */
export function withKeptPasswords(wanted: SkybrushServer[], current: readonly SkybrushServer[]): SkybrushServer[] {
  return wanted.map(({ host, port, idOffset, user, password: given }) => {
    const known = current.find((old) => old.host === host && old.port === port && (old.user ?? "") === (user ?? ""));
    const password = given ?? known?.password;
    return { host, port, idOffset, ...(user && { user }), ...(password && { password }) };
  });
}
