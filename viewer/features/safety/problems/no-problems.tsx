import type { JSX } from "preact";
import { isStale } from "#client/index.ts";
import { useSession } from "#session/session.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { strings } from "./strings.ts";

/** Stands for an empty list. It says `text` only if the picture is fresh, and the health of every aircraft is known. */
export function NoProblems({ text }: { text: string }): JSX.Element {
  const { link, layout } = useSession();
  const count = link.unknownHealthCount.value;
  const feeds = link.syncing.value ? link.sampleFrame()?.feeds : undefined;
  if (feeds?.some((feed) => isStale(feed, link.stage.now()))) return <p class="hint">{strings().unknown.waiting}</p>;
  if (count === 0) return <p class="hint">{text}</p>;
  return (
    <Button
      class="health-unknown"
      label={strings().healthUnknown(formatCount(count))}
      title={strings().healthUnknownHint}
      onClick={() => layout.enter("preflight")}
    />
  );
}
