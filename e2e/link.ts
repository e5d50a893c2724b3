import { deflateSync, inflateSync } from "node:zlib";

/** A permalink's fragment, made independently of the product's own code. */
export function fragment(content: unknown): string {
  return `#v1.${deflateSync(JSON.stringify(content)).toString("base64url")}`;
}

export const unpack = (address: string): unknown => JSON.parse(inflateSync(Buffer.from(address.split("#v1.")[1] ?? "", "base64url")).toString());
