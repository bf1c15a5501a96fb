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
    checker.open(show);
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

/** On a recording's card. The Check panel shows the progress, or why there is no report. */
export function ReportButton({ show }: { show: ShowSummary }): JSX.Element | null {
  const checker = checkerOf(useSession());
  const save = (): void => {
    checker.open(show);
    void checker.downloadReport(show);
  };
  if (show.kind !== "recording") return null;
  const isBarred = show.isRecording || !!checker.task.running.value;
  return (
    <Button label={strings().report} class="raised" title={strings().reportHint} disabled={isBarred} onClick={save} />
  );
}
