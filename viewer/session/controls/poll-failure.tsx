import type { JSX } from "preact";
import { commonStrings } from "#ui/language/common-strings.ts";
import { errorText } from "#ui/language/messages.ts";
import type { Reading } from "../link/use-poll.ts";
import { useSession } from "../session.ts";

/** Says why a panel has nothing to show, if its poll has failed. */
export function PollFailure({ reading }: { reading: Reading<unknown> | undefined }): JSX.Element | null {
  const { link } = useSession();
  if (!reading || "value" in reading) return null;
  return (
    <p class="hint">
      {link.connected.value ? commonStrings().unreadable(errorText(reading.failure)) : commonStrings().unknownOffline}
    </p>
  );
}
