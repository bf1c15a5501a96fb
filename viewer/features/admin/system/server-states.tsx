import type { JSX } from "preact";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { LinkStateText } from "../network/link-state.tsx";
import { systemFormOf } from "./form.ts";

const POLL_MS = 1000;

/** How the link to each of the chosen ingest's Skybrush Servers stands. */
export function ServerStates(): JSX.Element {
  const session = useSession();
  const { link } = session;
  const chosen = systemFormOf(session).ingest.value;
  const sources = valueIn(usePoll(link, chosen, POLL_MS, () => link.stage.getSources()))?.sources ?? [];
  return (
    <div role="status">
      {sources.map(
        ({ address, port, ingest, linkState }) =>
          linkState &&
          ingest === chosen && (
            <p key={`${address} ${port}`}>
              {address.includes(":") ? `[${address}]` : address}:{port} · <LinkStateText state={linkState} />
            </p>
          ),
      )}
    </div>
  );
}
