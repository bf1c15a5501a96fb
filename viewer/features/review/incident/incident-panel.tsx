import "./incident.css";
import { INCIDENT_LIMITS } from "#contract/limits/review-limits.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { download } from "#ui/files/download.ts";
import { fileNameFor } from "#ui/files/file-name.ts";
import { TextField } from "#ui/forms/text-field.tsx";
import { parseIds } from "#ui/language/id-ranges.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { formatShowTime, showTimeFromText } from "#ui/language/show-time.ts";
import { language } from "#ui/language/strings.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { reviewPanel } from "../findings/findings.tsx";
import { zoomOf } from "../findings/zoom.ts";
import { describeTime } from "../timeline/describe-mark.ts";
import { draftOf } from "./draft.ts";
import { strings } from "./strings.ts";

export const IncidentPanel = reviewPanel(({ flight }) => {
  const session = useSession();
  const draft = draftOf(session, flight.id);
  const [fields, zoom, text] = [draft.fields.value, zoomOf(flight).value, strings()];
  const { notes } = fields;
  const ids = parseIds(fields.ids);
  const [fromS, toS] = [fields.from, fields.to].map((time) => (time.trim() ? showTimeFromText(time) : undefined));
  const hasDrones = !!ids && ids.length <= INCIDENT_LIMITS.drones;
  const isTooLong = notes.length > INCIDENT_LIMITS.notes;
  const save = async (): Promise<void> => {
    const body = { ids: `${ids}`, fromS, toS, notes, language: language.value };
    const answer = await session.link.stage.makeIncidentReport({ params: { id: flight.id }, body });
    download(await answer.blob(), fileNameFor(text.fileName(flight.summary.value?.name ?? ""), "html"));
  };
  const timeField = (name: "from" | "to", timeS: number | undefined, example: string) => (
    <div class="field">
      <TextField
        label={text[name]}
        example={example}
        value={fields[name]}
        error={Number.isNaN(timeS) && text.badTime}
        onInput={(time) => draft.change({ [name]: time })}
      />
      {timeS !== undefined && timeS <= (flight.clock.durationS.value ?? 0) && (
        <p class="hint">{describeTime(flight, timeS)}</p>
      )}
      <Button
        label={text.atCursor}
        class="raised"
        onClick={() => draft.change({ [name]: formatShowTime(flight.clock.timeS(), 1) })}
      />
    </div>
  );
  return (
    <div class="panel-body compact incident">
      <TextField
        label={text.drones}
        example="1, 5-9"
        value={fields.ids}
        error={!hasDrones && !!fields.ids.trim() && text.badDrones(INCIDENT_LIMITS.drones)}
        onInput={(ids) => draft.change({ ids })}
      />
      <div class="field-row">
        {timeField("from", fromS, text.start)}
        {timeField("to", toS, text.end)}
      </div>
      {zoom && (
        <Button
          label={text.asPlots}
          class="raised"
          onClick={() => draft.change({ from: formatShowTime(zoom[0], 1), to: formatShowTime(zoom[1], 1) })}
        />
      )}
      <label class="field">
        {text.notes}
        <textarea
          rows={5}
          value={notes}
          onInput={({ currentTarget }) => draft.change({ notes: currentTarget.value })}
        />
      </label>
      <Alert text={isTooLong && text.tooLong(formatCount(INCIDENT_LIMITS.notes))} />
      {draft.stored.trouble.value ? <Alert text={text.unkept} look="warning" /> : <p class="hint">{text.kept}</p>}
      <CommandButton
        label={text.save}
        look="primary"
        needs="makeIncidentReport"
        hint={hasDrones ? undefined : text.badDrones(INCIDENT_LIMITS.drones)}
        disabled={!hasDrones || isTooLong || [fromS, toS].some(Number.isNaN)}
        run={save}
      />
    </div>
  );
});
