/** Not streamed, as many a plain host does not know wasm's media type. */
export async function compile(address: string): Promise<WebAssembly.Module> {
  const response = await fetch(new URL(address, import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${String(response.status)}`);
  return WebAssembly.compile(await response.arrayBuffer());
}
