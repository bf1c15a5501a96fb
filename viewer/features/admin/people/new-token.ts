import { signal } from "@preact/signals";
import type { CreatedToken } from "#client/index.ts";
import { perSession } from "#session/session.ts";

/** Kept outside the panel, which may be closed before the gateway answers. */
export const newTokenOf = perSession(() => signal<CreatedToken | undefined>());
