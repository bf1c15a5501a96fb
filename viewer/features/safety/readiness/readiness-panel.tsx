import { approvalText } from "#session/shows/approval-text.ts";
import "./readiness.css";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Readiness } from "#contract/api/readiness-schemas.ts";
import { panelTitles } from "#session/layout/panels.ts";
import { type Session, useSession } from "#session/session.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { errorText } from "#ui/language/messages.ts";
import { Button } from "#ui/widgets/button.tsx";
import { type Tab, Tabs } from "#ui/widgets/tabs.tsx";
import { ChecklistTab } from "./checklist-tab.tsx";
import { findDrones, NOT_READY } from "./find-drones.ts";
import { panelStateOf, type TabId } from "./panel-state.ts";
import { ReasonsTab } from "./reasons-tab.tsx";
import { feedOf } from "./session-feed.ts";
import { usePrintedSheet } from "./sheet.tsx";
import { SlotsTab } from "./slots-tab.tsx";
import { strings } from "./strings.ts";
import { caveatText, countsText, showVerdictText, signOffLine, simulationText, verdictText } from "./wording.ts";

/** One component for each tab, made once, so that a new answer does not remount its forms. */
function bodyOf(Content: (props: { readiness: Readiness }) => JSX.Element): Tab<TabId>["Body"] {
  return () => {
    const readiness = feedOf(useSession()).current.value;
    return readiness ? <Content readiness={readiness} /> : null;
  };
}

const BODIES = { reasons: bodyOf(ReasonsTab), slots: bodyOf(SlotsTab), checklist: bodyOf(ChecklistTab) };

export function ReadinessPanel(): JSX.Element {
  const session = useSession();
  const readiness = feedOf(session).current.value;
  const verdict = readiness?.verdict ?? "unknown";
  const simulation = readiness && simulationText(readiness);
  const text = strings();
  usePrintedSheet(feedOf(session).current);
  useRequests(session, !!readiness);
  return (
    <div class="readiness">
      <div class="beside-title">
        <Button label={text.print} onClick={() => print()} />
      </div>
      <p class="readiness-answer" data-verdict={verdict}>
        <strong aria-live="polite">{verdictText(verdict)}</strong> {readiness && <b>{countsText(readiness.counts)}</b>}
        {simulation && <b class="readiness-simulation">{simulation}</b>}
      </p>
      {readiness ? (
        <>
          <Summary readiness={readiness} />
          <Tabs label={panelTitles().readiness} tabs={tabsFor(readiness)} chosen={panelStateOf(session).tab} />
        </>
      ) : (
        <p class="panel-body hint">{whyUnknown(session)}</p>
      )}
    </div>
  );
}

function tabsFor({ checklist }: Readiness): Tab<TabId>[] {
  const ticks = checklist.length > 0 ? ` ${checklist.filter(({ ticked }) => ticked).length}/${checklist.length}` : "";
  return [
    { id: "reasons", title: () => strings().reasons, Body: BODIES.reasons },
    { id: "slots", title: () => strings().show, Body: BODIES.slots },
    { id: "checklist", title: () => strings().checklist + ticks, Body: BODIES.checklist },
  ];
}

/** What the verdict rests on, which stays in sight whichever tab is open. */
function Summary({ readiness }: { readiness: Readiness }): JSX.Element {
  const { show, signOff, notChecked } = readiness;
  const caveat = caveatText(readiness);
  const text = strings();
  return (
    <div class="readiness-summary hint">
      {show && <p>{text.showLine(show.name, showVerdictText(show))}</p>}
      {show?.version && <p>{approvalText(show.approval)}</p>}
      {notChecked.some(({ code }) => code === "noShowCompared") && <p>{text.slotsNotChecked}</p>}
      {caveat && (
        <p>
          <b>{caveat}</b>
        </p>
      )}
      {signOff && <p class={signOff.outdated ? "warning" : undefined}>{signOffLine(signOff)}</p>}
    </div>
  );
}

function whyUnknown(session: Session): string {
  if (!session.link.connected.value) return commonStrings().unknownOffline;
  const failure = feedOf(session).failure.value;
  return failure === undefined ? strings().waiting : commonStrings().unreadable(errorText(failure));
}

/** Carries out what the palette asked for, once there is an answer. It lapses if the panel closes first. */
function useRequests(session: Session, isKnown: boolean): void {
  const { request } = panelStateOf(session);
  const asked = request.value;
  useEffect(() => {
    if (!asked || !isKnown) return;
    request.value = undefined;
    if (asked === "print") print();
    else findDrones(session, NOT_READY);
  }, [asked, isKnown]);
  useEffect(() => () => (request.value = undefined), []);
}
