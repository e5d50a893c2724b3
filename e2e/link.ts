import { deflateSync } from "node:zlib";

/** A permalink's fragment, made independently of the product's own code. */
export function fragment(content: unknown): string {
  return `#v1.${deflateSync(JSON.stringify(content)).toString("base64url")}`;
}
