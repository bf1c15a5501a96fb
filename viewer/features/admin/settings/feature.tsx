import "#ui/forms/setting.css";
import type { Feature } from "#scene/feature.ts";
import { language } from "#ui/language/strings.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { LANGUAGES, strings } from "./strings.ts";

export const settings: Feature = ({ session }) => ({
  panels: {
    station: lazy(async () => (await import("./station-page.tsx")).StationPage),
    advanced: lazy(async () => (await import("./advanced-page.tsx")).AdvancedPage),
  },
  actions: () =>
    LANGUAGES.filter(([code]) => code !== language.value).map(([code, name]) => ({
      label: name,
      // In both, for whoever cannot read the present one.
      detail: "Language · 语言",
      run: () => session.settings.change({ language: code }),
    })),
  shortcuts: [
    { keys: ["y"], label: () => strings().toggleSync, run: () => session.link.toggleSync() },
    { keys: ["r"], label: () => strings().refresh, run: () => session.link.refresh() },
    {
      keys: ["u"],
      label: () => strings().showUnlit,
      run: () => session.settings.change({ showUnlit: !session.settings.current.value.showUnlit }),
    },
    {
      keys: ["x"],
      label: () => strings().showLost,
      run: () => session.settings.change({ showLost: !session.settings.current.value.showLost }),
    },
  ],
});
