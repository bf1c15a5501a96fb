import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RigSummary } from "#contract/api/rig-schemas.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { offeredProfiles, type ProfileAndMode, ProfileChoice, profileTitle } from "./fields.tsx";
import { strings } from "./strings.ts";

/** Each profile, with how many fixtures have it. Those that fixtures name and the rig lacks are listed too. */
export function ProfilesTab({ rig }: { rig: RigSummary }): JSX.Element {
  const { stage } = useSession().link;
  const [draft, setDraft] = useState<ProfileAndMode & { replaces: string }>();
  const counts = new Map(rig.profiles.map(({ name }) => [name, 0]));
  for (const { profile } of rig.fixtures) counts.set(profile, (counts.get(profile) ?? 0) + 1);
  const newest = offeredProfiles(rig).findLast(({ isStub }) => !isStub) ?? rig.builtInProfiles[0];
  const text = strings();
  return (
    <>
      {[...counts].map(([name, count]) => (
        <div key={name} class="part">
          <div class="rig-line">
            <bdi title={name}>{profileTitle(rig, name)}</bdi>
            <span class="hint">{text.fixtures(count)}</span>
            {count > 0 ? (
              <Button
                label={text.replaceEllipsis}
                onClick={() => setDraft({ replaces: name, profile: newest.name, mode: newest.modes[0] })}
              />
            ) : (
              <CommandButton
                {...text.deleteProfile(name)}
                needs="deleteProfile"
                run={() => stage.deleteProfile({ body: { profile: name } })}
              />
            )}
          </div>
          {draft?.replaces === name && (
            <>
              <ProfileChoice
                rig={rig}
                label={text.replaceWith}
                value={draft}
                onChange={(choice) => setDraft({ ...draft, ...choice })}
              />
              <div class="chips">
                <Button label={commonStrings().cancel} class="raised" onClick={() => setDraft(undefined)} />
                <CommandButton
                  label={text.replaceIn(count)}
                  look="primary"
                  needs="replaceProfile"
                  run={() => stage.replaceProfile({ body: draft }).then(() => setDraft(undefined))}
                />
              </div>
            </>
          )}
        </div>
      ))}
      <p class="hint">{text.profilesHint}</p>
    </>
  );
}
