/** A file of the site did not arrive. boot.ts knows it by this name. */
export class DownloadError extends Error {
  override name = "DownloadError";
}

/** How every wasm module begins. Some hosts answer for a missing file with a page of their own. */
const MAGIC = "\0asm";

async function download(address: URL): Promise<ArrayBuffer> {
  try {
    const response = await fetch(address);
    const bytes = await response.arrayBuffer();
    if (new TextDecoder().decode(bytes.slice(0, MAGIC.length)) === MAGIC) return bytes;
    throw new Error(response.ok ? "not WebAssembly" : `status ${String(response.status)}`);
  } catch (cause) {
    throw new DownloadError(`${address.pathname.slice(0, 200)}: ${String(cause)}`);
  }
}

/** Not streamed, as many a plain host does not know wasm's media type. */
export async function compile(address: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await download(new URL(address, import.meta.url)));
}
