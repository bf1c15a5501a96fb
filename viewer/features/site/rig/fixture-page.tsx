import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RigFixture, RigSummary } from "#contract/api/rig-schemas.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { Choice } from "#ui/forms/choice.tsx";
import { Fields, Form } from "#ui/forms/form.tsx";
import { Unsaved } from "#ui/forms/unsaved.tsx";
import { optional, useForm } from "#ui/forms/use-form.ts";
import { Button } from "#ui/widgets/button.tsx";
import { editedPositionCm, numberField, ProfileChoice, positionFields, wholeField } from "./fields.tsx";
import { strings } from "./strings.ts";

interface Props {
  rig: RigSummary;
  fixture: RigFixture;
  onBack(): void;
}

/** Sends only what was typed in, so that it undoes nobody else's change. An emptied address unpatches. */
export function FixturePage({ rig, fixture, onBack }: Props): JSX.Element {
  const { stage } = useSession().link;
  const { id, breaks, aim, faults } = fixture;
  /** 0 patches the fixture as a whole. */
  const [chosenBreak, setBreak] = useState(0);
  const dmxBreak = chosenBreak > breaks.length ? 0 : chosenBreak;
  const patch = breaks[Math.max(0, dmxBreak - 1)];
  const text = strings();
  const orEmpty = (field: ReturnType<typeof wholeField>) => ({ ...field, parse: optional(field.parse) });
  const form = useForm(
    {
      name: { label: text.name, saved: fixture.name },
      profile: { label: text.profile, saved: fixture.profile },
      mode: { label: text.mode, saved: fixture.mode },
      universe: orEmpty(wholeField(text.universe, patch.universe)),
      address: orEmpty(wholeField(text.address, patch.address)),
      ...positionFields(fixture.positionCm),
      bearingDeg: numberField(text.bearing, "°", aim.bearingDeg),
      pitchDeg: numberField(text.pitch, "°", aim.pitchDeg),
    },
    {
      submit({ universe, address, bearingDeg, pitchDeg }, edited) {
        const { name, profile, mode } = edited;
        const isEmptied = patch.address !== null && (universe === undefined || address === undefined);
        const newPatch = isEmptied ? { address: null } : { universe: edited.universe, address: edited.address };
        const body = {
          ...{ name, profile, mode, positionCm: editedPositionCm(edited, fixture.positionCm) },
          ...{ ...newPatch, dmxBreak: dmxBreak || undefined },
          ...(("bearingDeg" in edited || "pitchDeg" in edited) && { aim: { bearingDeg, pitchDeg } }),
        };
        return stage.changeFixture({ params: { id }, body });
      },
    },
  );
  return (
    <>
      <div class="rig-line chips">
        <Button label={text.back} onClick={onBack} />
        <CommandButton
          {...text.deleteFixtures(1)}
          needs="deleteFixtures"
          run={() => stage.deleteFixtures({ body: { fixtureIds: [id] } })}
        />
      </div>
      {faults.length > 0 && <p class="warning">{faults.map((fault) => text.faults[fault]).join(" · ")}</p>}
      <Allowed needs="changeFixture">
        <Form class="field" submit={form.submit}>
          <Fields form={form} names={["name"]} isInline />
          {breaks.length > 1 && (
            <Choice
              label={text.dmxBreak}
              options={[0, ...breaks.map((_, index) => index + 1)]}
              value={dmxBreak}
              names={(number) => (number ? `${number}` : text.allBreaks)}
              onChange={setBreak}
            />
          )}
          <div class="field-row">
            <Fields form={form} names={["universe", "address"]} isInline />
          </div>
          <ProfileChoice rig={rig} value={form.texts} onChange={({ profile, mode }) => form.edit({ profile, mode })} />
          <Fields form={form} names={["north", "east", "up", "bearingDeg", "pitchDeg"]} isInline />
          <p class="hint">{text.aimHint}</p>
          {form.isEdited && <Unsaved form={form} />}
        </Form>
      </Allowed>
    </>
  );
}
