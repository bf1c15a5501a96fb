import { type FreeArea, freeAreaOf } from "#scene/camera/free-area.ts";

/** Reports the stage's free area whenever an overlay comes, goes or changes its size. Returns the way to stop. */
export function watchCovers(stage: HTMLElement, report: (area: FreeArea) => void): () => void {
  const layers = [...stage.querySelectorAll(".overlays")];
  let covers: Element[] = [];
  const sizes = new ResizeObserver(() => {
    const boxes = covers.map((cover) => cover.getBoundingClientRect()).filter(({ width }) => width > 0);
    report(freeAreaOf(stage.getBoundingClientRect(), boxes));
  });
  const findCovers = (): void => {
    const found = layers.flatMap(boxesIn);
    if (found.length === covers.length && found.every((cover, index) => cover === covers[index])) return;
    covers = found;
    // Observing anew also asks for a report.
    sizes.disconnect();
    for (const element of [stage, ...covers]) sizes.observe(element);
  };
  const children = new MutationObserver(findCovers);
  for (const layer of layers) children.observe(layer, { childList: true, subtree: true });
  sizes.observe(stage);
  findCovers();
  return () => {
    sizes.disconnect();
    children.disconnect();
  };
}

function boxesIn(parent: Element): Element[] {
  return [...parent.children].flatMap((child) =>
    getComputedStyle(child).display === "contents" ? boxesIn(child) : child,
  );
}
