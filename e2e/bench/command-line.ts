// Times the command that asks what a bench's request asks.
import { spawnSync } from "node:child_process";
import type { Input } from "./inputs.ts";

type Request = Input["request"];

/** The BDDs bench has no command. */
function command(bench: string, request: Request): string[] | undefined {
  const options = (from: Request, ...names: string[]) =>
    names.filter((name) => name in from).map((name) => `--${name.replace("_", "-")}=${[from[name]].flat().join()}`);
  const setup: Request = { game: "mnk", width: 3, height: 3, ...(request["setup"] as object) };
  switch (bench) {
    case "loops":
    case "run":
      return [bench, "-", ...options(request, "data_model")];
    case "proofs":
      return ["prove", "-", ...options(request, "data_model")];
    case "bugs":
      return ["bmc", "-", ...options(request, "data_model", "unwind"), ...(request["prove"] === false ? [] : ["--prove"])];
    case "sat":
      return ["sat", "-", ...options(request, "method")];
    case "models":
      return ["atl", "-"];
    case "games":
      return [
        "game",
        String(setup["game"]),
        `--size=${[setup["width"], setup["height"]].join("x")}`,
        ...options(setup, "k", "komi", "position", "to_move", "moves", "target", "region"),
        ...options({ engine: request["method"] ?? "auto" }, "engine"),
        ...(request["symmetry"] === false ? ["--no-symmetry"] : []),
      ];
  }
}

/** The whole process. Unlike the page, it prepares no steps to show. */
export function timeCommand({ bench, request }: Input): number {
  const [asked, began] = [command(bench, request), performance.now()];
  if (!asked) return NaN;
  spawnSync("target/release/stepcheck", [...asked, "--timeout=10"], { input: request["source"] as string | undefined });
  return performance.now() - began;
}
