import { signal } from "@preact/signals";
import { perSession } from "#session/session.ts";

/** Set to ask for the search box, which takes the focus as soon as it exists. */
export const isSearchWantedOf = perSession(() => signal(false));
