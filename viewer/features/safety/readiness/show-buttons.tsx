import type { JSX } from "preact";
import { useSession } from "#session/session.ts";
import { Button } from "#ui/widgets/button.tsx";
import { checkerOf } from "../check/checker.ts";
import { strings } from "./strings.ts";

export function CompareButton(): JSX.Element {
  const { layout } = useSession();
  return <Button label={strings().compare} class="raised" onClick={() => layout.show("compare")} />;
}

/** Readiness has only the verdict, so this station runs the check for its findings. */
export function FindingsButton(): JSX.Element | null {
  const session = useSession();
  const show = session.link.loadedShow.value;
  if (!show) return null;
  const open = (): void => {
    const checker = checkerOf(session);
    const result = checker.resultOf(show.id);
    const isDue = !result || checker.outdatedBy(show, result);
    checker.open(show);
    if (isDue && !checker.task.running.value && !session.access.whyNot("checkShow")) void checker.check(show);
  };
  return <Button label={strings().findings} class="raised" onClick={open} />;
}
