import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { EffectFields, PyroEffect } from "#contract/api/pyro-schemas.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { readDescription } from "#model/pyro/description.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { selectedIds } from "#session/selection/selected-ids.ts";
import { type Session, useSession } from "#session/session.ts";
import { Choice } from "#ui/forms/choice.tsx";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { asNumber, Invalid, optional, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { parseIds } from "#ui/language/id-ranges.ts";
import { formatShowTime, showTimeFromText } from "#ui/language/show-time.ts";
import { Button } from "#ui/widgets/button.tsx";
import { editorCommandsOf } from "../editor/editor-commands.ts";
import { pyroEditorOf } from "./pyro-editor.ts";
import { strings } from "./strings.ts";

const PLACES = ["drones", "ground"] as const;
const AXES = ["x", "y", "z"] as const;
const NUMBERS = ["durationS", "pitchDeg", "yawDeg", "prefireS", "channel"] as const;

type Typed = Partial<Record<(typeof AXES | typeof NUMBERS)[number] | "timeS", number | undefined>> & {
  description?: string;
  ids?: number[];
};

/** Adds effects, or changes the chosen ones in the fields that are typed in. An empty field is unknown. */
export function EffectForm({ chosen }: { chosen: PyroEffect[] }): JSX.Element {
  const session = useSession();
  const { link, playback } = session;
  const [editor, text, first] = [pyroEditorOf(session), strings(), chosen.at(0)];
  const [place, setPlace] = useState<(typeof PLACES)[number]>("drones");
  const isOnGround = first ? chosen.every(({ positionCm }) => positionCm) : place === "ground";
  const asksDrones = !isOnGround && chosen.length <= 1;
  const shared = (textOf: (effect: PyroEffect) => string | number | null): string =>
    first && chosen.every((effect) => textOf(effect) === textOf(first)) ? `${textOf(first) ?? ""}` : "";
  const number = (name: (typeof NUMBERS)[number], unit: string) => ({
    ...{ label: text[name], unit, saved: shared((effect) => effect[name]) },
    parse: optional(asNumber(text.badNumber)),
  });
  const axis = (name: (typeof AXES)[number]) => ({
    ...{ label: text[name], unit: "m", parse: optional(asNumber(text.badNumber)) },
    saved: first ? shared(({ positionCm }) => positionCm && positionCm[name] / CM_PER_M) : "0",
  });
  const fields = {
    ids: {
      ...{ label: text.ids, example: "1, 5-9", saved: first ? `${first.droneId ?? ""}` : wantedIds(session) },
      parse(typed: string) {
        const ids = asksDrones ? parseIds(typed) : [];
        return !ids || (first && ids.length > 1) ? new Invalid(first ? text.oneDrone : text.badIds) : ids;
      },
    },
    ...{ x: axis("x"), y: axis("y"), z: axis("z") },
    timeS: {
      ...{ label: chosen.length > 1 ? text.firstTime : text.time, example: text.atPlayhead },
      saved: first ? formatShowTime(first.timeS, 3) : "",
      parse: optional((typed) => (showTimeFromText(typed) >= 0 ? showTimeFromText(typed) : new Invalid(text.badTime))),
    },
    description: { label: text.description, example: "10s Gold Gerb", saved: shared((effect) => effect.description) },
    ...{ durationS: number("durationS", "s"), pitchDeg: number("pitchDeg", "°"), yawDeg: number("yawDeg", "°") },
    ...{ prefireS: number("prefireS", "s"), channel: number("channel", "") },
  };
  const form = useForm(fields, {
    keepsDraft: !first,
    submit(values, edited) {
      const timeS = values.timeS ?? rounded(playback.timeS());
      if (!first) {
        const where = isOnGround ? { positionCm: positionOf(values) } : { ids: formatIdRanges(values.ids) };
        const body = { ...detailsOf(values), ...where, timeS };
        return editor.record((id) => link.stage.addEffects({ params: { id }, body }));
      }
      const put = chosen.map((effect) => ({
        ...{ ...effect, ...detailsOf(edited), droneId: edited.ids?.at(0) ?? effect.droneId },
        timeS: "timeS" in edited ? rounded(effect.timeS - first.timeS + timeS) : effect.timeS,
        positionCm: effect.positionCm && positionOf(edited, effect.positionCm),
      }));
      return editor.edit({ put });
    },
  });
  return (
    <Allowed needs="editPyro">
      <Form class="part" submit={form.submit}>
        <h3>{first ? text.editing(chosen.length) : text.newEffect}</h3>
        {!first && <Choice label={text.place} options={PLACES} names={text.places} value={place} onChange={setPlace} />}
        <Fields form={form} names={isOnGround ? [...AXES] : asksDrones ? ["ids"] : []} />
        <Fields form={form} names={["timeS", "description"]} />
        {(chosen.length <= 1 || form.texts.description) && <Reading description={form.texts.description} />}
        <Fields form={form} names={[...NUMBERS]} />
        <Actions form={form} label={first ? commonStrings().save : text.add} disabled={first && !form.isEdited}>
          {first && <Button label={text.newEffect} onClick={() => editor.choose([])} />}
        </Actions>
      </Form>
    </Allowed>
  );
}

function Reading({ description }: { description: string }): JSX.Element {
  const { understood, ignored, isKindKnown } = readDescription(description);
  const text = strings();
  const sentences = [
    understood.length > 0 && text.understood(understood),
    ignored.length > 0 && text.ignored(ignored),
    !isKindKnown && text.noKind,
  ];
  return <p class="hint">{sentences.filter(Boolean).join(" ")}</p>;
}

/** Those that are ticked in the editor, if several are; else those that are selected. */
function wantedIds(session: Session): string {
  const ticked = editorCommandsOf(session).value?.droneIds.value ?? new Set<number>();
  return (ticked.size > 1 ? undefined : selectedIds(session.selection)) ?? formatIdRanges(ticked);
}

function detailsOf(typed: Typed): Partial<EffectFields> {
  const numbers = NUMBERS.filter((name) => name in typed).map((name) => [name, typed[name] ?? null]);
  return {
    ...Object.fromEntries(numbers),
    ...("description" in typed && { description: typed.description?.trim() || null }),
  };
}

function positionOf(typed: Typed, was = { x: 0, y: 0, z: 0 }): typeof was {
  const [x, y, z] = AXES.map((name) => (typed[name] === undefined ? was[name] : Math.round(typed[name] * CM_PER_M)));
  return { x, y, z };
}

/** To a millisecond. */
function rounded(timeS: number): number {
  return Math.round(timeS * 1000) / 1000;
}
