import type { JSX } from "preact";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { formatBytes } from "#ui/language/quantities.ts";
import { Notes } from "#ui/widgets/notes.tsx";
import { isInUse } from "./changes.ts";
import { strings } from "./strings.ts";
import { putOnStage } from "./upload.tsx";

export function FilesTab(): JSX.Element {
  const session = useSession();
  const venue = session.link.venue.value;
  const text = strings();
  if (!venue?.assets.length) return <p class="hint">{text.noFiles}</p>;
  return (
    <>
      {venue.assets.map((asset) => {
        const isUsed = isInUse(venue, asset.id);
        const facts = [text.kinds[asset.kind], formatBytes(asset.sizeBytes), isUsed ? text.inUse : text.unused];
        return (
          <section key={asset.id} class="scenery-file" aria-label={asset.filename}>
            <b>{asset.filename}</b>
            <p class="hint">{facts.join(" · ")}</p>
            <Notes notes={asset.notes} />
            <div class="chips">
              {(!isUsed || asset.kind === "model") && (
                <CommandButton
                  look="raised"
                  label={text.use}
                  needs="patchVenue"
                  run={() => putOnStage(session, asset)}
                />
              )}
              {asset.kind === "model" && asset.id !== venue.droneModelId && (
                <CommandButton
                  look="raised"
                  label={text.asDroneModel}
                  needs="patchVenue"
                  run={() => session.link.stage.patchVenue({ droneModelId: asset.id })}
                />
              )}
              {!isUsed && (
                <CommandButton
                  look="raised"
                  label={text.delete}
                  needs="deleteAsset"
                  confirm={{ question: text.deleteQuestion(asset.filename), consequence: text.deleteConsequence }}
                  run={() => session.link.stage.deleteAsset(asset.id)}
                />
              )}
            </div>
          </section>
        );
      })}
    </>
  );
}
