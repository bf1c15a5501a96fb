import { useEffect } from "preact/hooks";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { lazy } from "#ui/widgets/lazy.tsx";

export const rigPanel: Feature = () => ({
  panels: { rig: lazy(async () => (await import("./rig-panel.tsx")).RigPanel) },
  slots: { page: [DroppedRigFiles] },
});

/** Takes a dropped lighting file before the page reads it as a show. */
function DroppedRigFiles(): null {
  const session = useSession();
  useEffect(() => {
    const onDrop = async (event: DragEvent): Promise<void> => {
      const files = Array.from(event.dataTransfer?.files ?? []).filter(({ name }) => /\.(mvr|gdtf)$/i.test(name));
      if (files.length === 0) return;
      event.preventDefault();
      session.layout.show("rig");
      (await import("./import-files.tsx")).chooseRigFiles(session, files);
    };
    addEventListener("drop", onDrop, true);
    return () => removeEventListener("drop", onDrop, true);
  }, [session]);
  return null;
}
