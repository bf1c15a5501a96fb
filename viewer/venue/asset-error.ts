import { ApiError } from "#client/index.ts";
import { messageOf } from "#core/errors/caught.ts";
import { serverText } from "../language/server-text.ts";
import { strings } from "./strings.ts";

/** A fault of an asset that has words of its own. */
export class AssetError extends Error {
  override readonly name = "AssetError";
  readonly reason: "missing" | "empty" | "basisTextures" | "lostTextures";

  constructor(reason: AssetError["reason"]) {
    super(strings().faults[reason]);
    this.reason = reason;
  }
}

/** The cause and the remedy, in the present language. */
export function explain(error: unknown): string {
  const { faults } = strings();
  if (error instanceof AssetError) return faults[error.reason];
  if (error instanceof ApiError && error.status === 404) return faults.missing;
  return faults.unreadable(
    serverText(messageOf(error))
      .replace(/^THREE\.\w+: /, "")
      .replace(/[.。]$/, ""),
  );
}
