import type { JSX } from "preact";
import { serverText } from "../language/server-text.ts";
import type { Reading } from "../link/use-poll.ts";
import { useStation } from "../station.ts";
import { strings } from "./strings.ts";

/** Says why a panel has nothing to show, if a reading has failed. */
export function Unread({ reading }: { reading: Reading<unknown> | undefined }): JSX.Element | null {
  const { link } = useStation();
  if (!reading || "value" in reading) return null;
  return (
    <p class="hint">
      {link.connected.value ? strings().unreadable(serverText(reading.failure)) : strings().unknownOffline}
    </p>
  );
}
