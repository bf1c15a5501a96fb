import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError, type FleetFit } from "#client/index.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { errorText, messageText } from "#ui/language/messages.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Notes } from "#ui/widgets/notes.tsx";
import { Allowed, useNeedToEdit } from "../controls/allowed.tsx";
import { useSession } from "../session.ts";
import { strings } from "./strings.ts";

const MOST_IDS = 30;

/** Shows what a fit would do, or its candidates, and then does it. Give it the show's id as its key. */
export function FitToFleet({ showId, onApplied }: { showId: string; onApplied?(): void }): JSX.Element {
  const { stage } = useSession().link;
  const needs = useNeedToEdit("fitToFleet", showId);
  const command = useCommand();
  const [shown, setShown] = useState<{ fit: FleetFit; isApplied: boolean }>();
  const params = { id: showId };
  const preview = (choice?: string): void =>
    command.run(async () => {
      setShown(undefined);
      setShown({ fit: await stage.previewFleetFit({ params, query: { choice } }), isApplied: false });
    });
  const apply = ({ choice }: FleetFit): void =>
    command.run(async () => {
      setShown(undefined);
      setShown({ fit: await stage.fitToFleet({ params, body: { choice } }), isApplied: true });
      onApplied?.();
    });
  const { error } = command;
  const candidates = candidatesIn(error);
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (shown || error) element.current?.scrollIntoView({ block: "nearest" });
  }, [shown, error]);
  const text = strings();
  return (
    <Allowed needs={needs}>
      <div ref={element} class="field">
        <div class="chips">
          <Button
            label={text.fit}
            title={text.hint}
            class="raised"
            aria-busy={command.isRunning}
            onClick={() => preview()}
          />
        </div>
        {error instanceof ApiError && candidates.length > 0 ? (
          <p class="hint warning">{errorText(error)}</p>
        ) : (
          <Refusal error={error} />
        )}
        {candidates.map((candidate) => (
          <div key={candidate.detail} class="chips">
            <Button
              label={text.bearing(`${candidate.params.bearingDeg}`)}
              class="raised"
              onClick={() => preview(`${candidate.params.choice}`)}
            />
            <span class="hint">{messageText(candidate)}</span>
          </div>
        ))}
        {shown && <FitFigures fit={shown.fit} />}
        {shown?.isApplied && <p role="status">{text.applied}</p>}
        {shown?.isApplied === false && (
          <div class="chips">
            <Button label={text.apply} class="primary" onClick={() => apply(shown.fit)} />
            <Button label={text.cancel} class="raised" onClick={() => setShown(undefined)} />
          </div>
        )}
      </div>
    </Allowed>
  );
}

function FitFigures({ fit }: { fit: FleetFit }): JSX.Element {
  const text = strings();
  const listOf = (ids: number[], line: typeof text.emptySlots): JSX.Element | false =>
    ids.length > 0 && (
      <p class="hint warning">
        {line(formatCount(ids.length), ids.slice(0, MOST_IDS).join(", ") + (ids.length > MOST_IDS ? "…" : ""))}
      </p>
    );
  return (
    <>
      <p>{text.summary(fit.placement.bearingDeg.toFixed(1), formatCount(fit.matched), fit.residualM.toFixed(2))}</p>
      {fit.decidedBy === "headings" && <p class="hint">{text.byHeadings}</p>}
      {listOf(fit.unmatchedSlots, text.emptySlots)}
      {listOf(fit.unmatchedIds, text.spareAircraft)}
      <Notes notes={fit.notes} />
    </>
  );
}

function candidatesIn(error: unknown): CodedMessage[] {
  const candidates = error instanceof ApiError && error.details.params?.candidates;
  return Array.isArray(candidates)
    ? candidates.flatMap((each) => (typeof each === "object" && "code" in each ? [each] : []))
    : [];
}
