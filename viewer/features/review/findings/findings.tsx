// What the panels of a review share.
import "./findings.css";
import type { FunctionComponent, JSX } from "preact";
import type { Trouble } from "#contract/api/review-schemas.ts";
import { PAGE_STRINGS } from "#engines/review/drone-page/strings.ts";
import type { ReviewedFlight } from "#session/review/reviewed-flight.ts";
import { useSession } from "#session/session.ts";
import { messageText } from "#ui/language/messages.ts";
import { defineStrings } from "#ui/language/strings.ts";
import { describeTime } from "../timeline/describe-mark.ts";

export const pageStrings = defineStrings(PAGE_STRINGS.en, PAGE_STRINGS.zh);

export const findingStrings = defineStrings(
  {
    noReview: "Press Review on a recording in Recordings.",
    reading: "Reading the recording. The first time, a long one takes a while.",
    severities: { error: "Fault", warning: "Warning" },
  },
  {
    noReview: "请在“录制”中点击某段录制的“复盘”。",
    reading: "正在读取录制。较长的录制首次读取需要一些时间。",
    severities: { error: "故障", warning: "警告" },
  },
);

export interface OfFlight {
  flight: ReviewedFlight;
}

/** A panel that begins afresh with each review, and says how to open one. */
export function reviewPanel(Body: FunctionComponent<OfFlight>): FunctionComponent {
  return () => {
    const flight = useSession().review.flight.value;
    return flight ? (
      <Body key={flight.id} flight={flight} />
    ) : (
      <p class="panel-body hint">{findingStrings().noReview}</p>
    );
  };
}

export function goTo({ clock }: ReviewedFlight, timeS: number): void {
  clock.pause();
  clock.seek(timeS);
}

export function TroubleText({ trouble }: { trouble: Trouble }): JSX.Element {
  return (
    <span>
      <b class={trouble.severity}>{findingStrings().severities[trouble.severity]}</b> {messageText(trouble)}
    </span>
  );
}

/** A line that goes to its time. */
export function Moment({ flight, timeS, children }: OfFlight & { timeS: number; children: JSX.Element }): JSX.Element {
  return (
    <button type="button" class="finding" onClick={() => goTo(flight, timeS)}>
      {children}
      <span class="hint">{describeTime(flight, timeS)}</span>
    </button>
  );
}
