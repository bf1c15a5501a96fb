import type { JSX } from "preact";
import type { ShowSummary } from "#client/index.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import { Button } from "#ui/widgets/button.tsx";
import { checkerOf } from "./checker.ts";
import { strings } from "./strings.ts";

/** On a show's card: opens the Check panel on that show, and checks it. */
export function CheckButton({ show }: { show: ShowSummary }): JSX.Element {
  const session = useSession();
  const checker = checkerOf(session);
  const check = (): void => {
    checker.chosenId.value = show.id;
    session.layout.show("check");
    void checker.check(show);
  };
  return (
    <Allowed needs="checkShow">
      <Button
        label={strings().checkMenu}
        class="raised"
        disabled={show.isRecording || !!checker.task.running.value}
        onClick={check}
      />
    </Allowed>
  );
}
