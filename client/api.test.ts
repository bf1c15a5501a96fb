import { expect, test, vi } from "vitest";
import { Api } from "./api.ts";

async function requestOf(call) {
  const fetch = vi.fn(async () => Response.json({}));
  vi.stubGlobal("fetch", fetch);
  await call(new Api("http://127.0.0.1:1", { token: "own" }));
  const [url, { method, headers, body }] = fetch.mock.calls[0];
  return { route: `${method} ${url.pathname}${url.search}`, headers, body: JSON.parse(body) };
}

test.each([
  ["nudge", [0.1], { byS: 0.1 }],
  ["stop", [], {}],
])("%s can override real aircraft", async (name, args, rest) => {
  const request = await requestOf((api) => api[name](...args, { overrideAircraft: true }));
  expect(request).toMatchObject({ route: `POST /api/v1/transport/${name}`, body: { ...rest, overrideAircraft: true } });
});

test("an endpoint without a signature has a method that takes its input", async () => {
  const request = await requestOf((api) => api.getAssetFile({ params: { id: "a b", "*": "tiles/0.glb" } }));
  expect(request.route).toBe("GET /api/v1/venue/assets/a%20b/tiles/0.glb");
});

test("a revision goes as If-Match, and the token to sign in with replaces the client's", async () => {
  expect((await requestOf((api) => api.deleteShow("a", { revision: 0 }))).headers).toEqual({
    authorization: "Bearer own",
    "if-match": '"0"',
  });
  expect((await requestOf((api) => api.signIn("other"))).headers).toEqual({ authorization: "Bearer other" });
});
