import type { JSX } from "preact";
import type { CheckResult, ShowSummary } from "#client/index.ts";
import { IconButton } from "#session/controls/icon-button.tsx";
import { type Session, useSession } from "#session/session.ts";
import { checkerOf } from "../check/checker.ts";
import { strings } from "./strings.ts";

const ICON = "M3 3v14h14M6 13l3-5 3 3 4-6";

/** The show's last result, unless its charts are folded away. */
export function chartedResult(session: Session, show: ShowSummary): CheckResult | undefined {
  const checker = checkerOf(session);
  return checker.areChartsOpen ? checker.resultOf(show.id) : undefined;
}

export function ChartsSwitch({ show }: { show: ShowSummary }): JSX.Element | null {
  const session = useSession();
  const checker = checkerOf(session);
  if (!checker.resultOf(show.id)) return null;
  const areShown = checker.areChartsOpen && session.layout.isTimelineOpen.value;
  const toggle = (): void => {
    checker.areChartsOpen = !areShown;
    session.layout.setTimelineOpen(true);
  };
  return <IconButton icon={ICON} label={strings().charts} pressed={areShown} onClick={toggle} />;
}
