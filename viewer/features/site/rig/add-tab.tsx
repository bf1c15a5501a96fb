import type { JSX } from "preact";
import type { RigSummary } from "#contract/api/rig-schemas.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { useForm } from "#ui/forms/use-form.ts";
import { tidy } from "#ui/language/quantities.ts";
import { numberField, ProfileChoice, positionFields, profileTitle, wholeField } from "./fields.tsx";
import { strings } from "./strings.ts";

export function AddTab({ rig, onAdded }: { rig: RigSummary; onAdded(): void }): JSX.Element {
  const { stage } = useSession().link;
  const [plain] = rig.builtInProfiles;
  const free = afterLastPatched(rig);
  const text = strings();
  const form = useForm(
    {
      profile: { label: text.profile, saved: plain.name },
      mode: { label: text.mode, saved: plain.modes[0] },
      count: wholeField(text.count, 4),
      universe: wholeField(text.universe, free.universe),
      address: wholeField(text.address, free.address),
      ...positionFields(rig.placement?.positionCm ?? { x: 0, y: 0, z: 0 }),
      stepNorth: numberField(text.stepNorth, "m", 0),
      stepEast: numberField(text.stepEast, "m", 2),
      bearingDeg: numberField(text.bearing, "°", 0),
      pitchDeg: numberField(text.pitch, "°", 90),
    },
    {
      async submit({ north, east, up, stepNorth, stepEast, bearingDeg, pitchDeg, ...row }) {
        const inCm = (x: number, y: number, z: number) => ({ x: tidy(x * 100), y: tidy(y * 100), z: tidy(z * 100) });
        const place = { positionCm: inCm(north, east, up), stepCm: inCm(stepNorth, stepEast, 0) };
        const isBuiltIn = rig.builtInProfiles.some(({ name }) => name === row.profile);
        const name = isBuiltIn ? profileTitle(rig, row.profile) : undefined;
        await stage.addFixtures({ body: { ...row, ...place, name, aim: { bearingDeg, pitchDeg } } });
        onAdded();
      },
    },
  );
  return (
    <Allowed needs="addFixtures">
      <Form class="field" submit={form.submit}>
        <ProfileChoice rig={rig} value={form.texts} onChange={({ profile, mode }) => form.edit({ profile, mode })} />
        <div class="field-row">
          <Fields form={form} names={["count", "universe", "address"]} />
        </div>
        <Fields form={form} names={["north", "east", "up", "stepNorth", "stepEast", "bearingDeg", "pitchDeg"]} />
        <p class="hint">{text.aimHint}</p>
        <Actions form={form} label={text.add} />
      </Form>
    </Allowed>
  );
}

function afterLastPatched({ fixtures }: RigSummary): { universe: number; address: number } {
  let [universe, address] = [1, 1];
  for (const one of fixtures.flatMap(({ breaks }) => breaks)) {
    if (one.universe === null || one.address === null || one.universe < universe) continue;
    const after = one.address + (one.slots ?? 1);
    if (one.universe > universe || after > address) [universe, address] = [one.universe, after];
  }
  return address > 512 ? { universe: universe + 1, address: 1 } : { universe, address };
}
