/** For files that users uploaded: opened in a tab, they run nothing and load nothing. */
export const INERT_POLICY = "default-src 'none'; sandbox";

/** The page's content security policy. It may reach only the gateway, and the server of the venue's tileset. */
export class ContentPolicy {
  tilesetOrigin: string | undefined;

  get header(): string {
    // glTF's textures are fetched as blobs, and its decoders are WebAssembly in workers that are made from blobs.
    const data = ["'self'", "data:", "blob:", this.tilesetOrigin ?? ""].join(" ").trim();
    return [
      "default-src 'self'",
      "script-src 'self' 'wasm-unsafe-eval'",
      "worker-src 'self' blob:",
      `connect-src ${data}`,
      `img-src ${data}`,
      "media-src 'self' blob:",
      "style-src 'self' 'unsafe-inline'",
      "frame-ancestors 'self'",
    ].join("; ");
  }
}
