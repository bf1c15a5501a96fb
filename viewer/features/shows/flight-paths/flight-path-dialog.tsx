import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError } from "#client/index.ts";
import { anchorIn } from "#contract/api/flight-path-options.ts";
import type { RoutePreview, RouteSummary } from "#contract/api/flight-path-schemas.ts";
import type { GeoLocation } from "#contract/api/geo-schemas.ts";
import { useScene } from "#scene/scene.ts";
import { useWhyNot, WhyNot } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import { Form } from "#ui/forms/form.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { errorText, messageText } from "#ui/language/messages.ts";
import { formatCount, formatMetres } from "#ui/language/quantities.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { chosenGpsLogOf } from "../import/chosen-gps-log.ts";
import { playImported } from "../import/importer.ts";
import { FIRST_FORM, readForm, withStep } from "./flight-path-form.ts";
import { lengthText } from "./plot-geometry.ts";
import { HeightProfile, Legend, TopView } from "./plots.tsx";
import { SiteOffer } from "./site-offer.tsx";
import { StepFields } from "./step-fields.tsx";
import { strings } from "./strings.ts";

/** A debounce, since each preview uploads the file again. */
const TYPING_PAUSE_MS = 200;

interface Answer {
  /** The options that it answers, as JSON. */
  asked?: string;
  /** After a failure, the last that worked. */
  preview?: RoutePreview | undefined;
  failure?: unknown;
}

export function FlightPathDialog({ file }: { file: File }): JSX.Element {
  const session = useSession();
  const scene = useScene();
  const dialog = useRef<HTMLDialogElement>(null);
  const [form, setForm] = useState(FIRST_FORM);
  const [answer, setAnswer] = useState<Answer>({});
  // A file may hold several GPS tracks, of which only some have times.
  const [untimedTrack, setUntimedTrack] = useState<string>();
  const [adding, setAdding] = useState<{ isBusy?: boolean; failure?: unknown }>({});
  const [closing] = useState(() => new AbortController());
  const whyNot = useWhyNot("createRoute");
  const text = strings();
  const { options, invalid } = readForm(form);
  const query = { ...options, filename: file.name };
  // Another site has other terrain.
  const siteId = session.link.venue.value?.siteId;
  const asked = invalid.length === 0 ? JSON.stringify([query, siteId]) : undefined;
  const isUntimed = untimedTrack === form.track;
  const { preview } = answer;
  const isAnswered = asked !== undefined && answer.asked === asked;
  const failure = adding.failure ?? (isAnswered ? answer.failure : undefined);
  const isReady = isAnswered && !answer.failure;

  useLayoutEffect(() => {
    dialog.current?.showModal();
    return () => closing.abort();
  }, []);
  useEffect(() => {
    if (isUntimed) dialog.current?.querySelector<HTMLElement>("[name=speedMps]")?.focus();
  }, [isUntimed]);
  useEffect(() => {
    if (asked === undefined) return;
    const asking = new AbortController();
    const ask = async (): Promise<void> => {
      try {
        setAnswer({ asked, preview: await session.link.stage.previewRoute(file, query, { signal: asking.signal }) });
      } catch (error) {
        if (asking.signal.aborted) return;
        if (query.speedMps === undefined && needsSpeed(error)) {
          setUntimedTrack(form.track);
          setForm((latest) => withStep(latest, "speedMps", { isOn: true, text: "" }));
          setAnswer({});
        } else setAnswer((last) => ({ asked, preview: last.preview, failure: error }));
      }
    };
    const timer = setTimeout(ask, answer.asked ? TYPING_PAUSE_MS : 0);
    setAdding(({ isBusy = false }) => ({ isBusy }));
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [asked]);

  const add = async (): Promise<void> => {
    if (!isReady || adding.isBusy) return;
    setAdding({ isBusy: true });
    try {
      const show = await session.link.stage.createRoute(file, query, { signal: closing.signal });
      dialog.current?.close();
      playImported(scene, show);
    } catch (error) {
      setAdding({ failure: error });
    }
  };
  const onClose = (): void => {
    chosenGpsLogOf(session).value = undefined;
  };
  const start = trackStartIn(failure) ?? preview?.route.origin;
  const onSiteMade = (): void => setForm((latest) => (trackStartIn(failure) ? { ...latest, anchor: "" } : latest));
  const waiting = isUntimed && invalid.includes("speedMps") ? text.askSpeed : asked ? text.reading : text.incomplete;

  return (
    <dialog ref={dialog} class="surface route-dialog" aria-label={text.title} onClose={onClose}>
      <Form submit={add}>
        <header>
          <h2>{text.title}</h2>
          <span class="hint">{[...new Set([file.name, preview?.route.name ?? []].flat())].join(" · ")}</span>
        </header>
        <div class="route-body">
          <StepFields form={form} isUntimed={isUntimed} onChange={setForm} />
          {preview ? (
            <div class="route-preview" aria-busy={!isReady}>
              <TopView preview={preview} />
              <HeightProfile preview={preview} />
              <Legend preview={preview} />
              <Summary route={preview.route} />
            </div>
          ) : (
            <p class="route-plot route-waiting">{failure ? text.noPreview : waiting}</p>
          )}
        </div>
        <footer class="actions">
          <WhyNot needs="createRoute" />
          {start && <SiteOffer start={start} name={preview?.route.name ?? file.name} onMade={onSiteMade} />}
          {failure !== undefined && <Alert text={errorText(failure)} />}
          <Button label={commonStrings().cancel} class="raised" onClick={() => dialog.current?.close()} />
          <button type="submit" class="primary" disabled={!isReady || !!adding.isBusy || !!whyNot}>
            {adding.isBusy ? text.adding : text.add}
          </button>
        </footer>
      </Form>
    </dialog>
  );
}

function trackStartIn(error: unknown): GeoLocation | undefined {
  return error instanceof ApiError ? anchorIn(String(Object(error.details).trackStart)) : undefined;
}

function needsSpeed(error: unknown): boolean {
  return error instanceof ApiError && error.details.code === "flightPathNeedsSpeed";
}

function Summary({ route }: { route: RouteSummary }): JSX.Element {
  const text = strings();
  const figures = [
    [text.points, `${formatCount(route.pointsBefore)} → ${formatCount(route.pointsAfter)}`],
    [text.length, lengthText(Number(route.lengthM.toFixed(1)))],
    [text.duration, formatShowTime(route.durationS, 1)],
    [text.departure, formatMetres(route.largestDepartureM * 100, 2)],
  ];
  return (
    <>
      <dl class="route-figures">
        {figures.map(([name, figure]) => (
          <div key={name}>
            <dt class="hint">{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {route.limitedCount > 0 && (
        <details>
          <summary>{text.limited(route.limitedCount)}</summary>
          <ul class="route-notes hint">
            {route.limited.map(({ limit, startS, endS, wanted }) => (
              <li key={`${limit}${startS}`}>
                {formatShowTime(startS, 1)}–{formatShowTime(endS, 1)} ·{" "}
                {wanted === null ? text.corner : text.wanted[limit](wanted.toFixed(limit === "climb" ? 1 : 0))}
              </li>
            ))}
          </ul>
        </details>
      )}
      {route.notes.length > 0 && (
        <ul class="route-notes hint warning" aria-label={text.warnings}>
          {route.notes.map((warning) => (
            <li key={warning.detail}>{messageText(warning)}</li>
          ))}
        </ul>
      )}
    </>
  );
}
