// What the benchmark times: the gallery, and inputs about ten times the usual size.
import { type Example, examples } from "../../static/build/content.ts";

export type Input = Pick<Example, "id" | "bench" | "request" | "heavy">;

const times = (count: number, line: (index: number) => string, between = "\n") => Array.from({ length: count }, (_, index) => line(index)).join(between);

const longProgram = `#include <stdio.h>
${times(200, (index) => `int part${index}(int x) {\n  int sum = 0;\n  for (int i = 0; i < 3; i++) {\n    if (x % ${index + 2} == i)\n      sum += i;\n  }\n  return sum;\n}\n`)}
int main(void) {
  int total = 0;
${times(200, (index) => `  total += part${index}(total);`)}
  printf("%d\\n", total);
}
`;

const manyPaths = `void walk(int n) {
  int score = 0;
  while (n > 0) {
    if (nondet_int()) score = 1;
    n--;
  }
}
`;

const manyClauses = `void mix(unsigned x, unsigned key) {
  for (int i = 0; i < 120; i++)
    x = (x ^ key) * (x | 1) + i;
  assert(x != 0 || key != 1);
}
`;

const longRun = `#include <stdio.h>
int main(void) {
  int sum = 0;
  for (int i = 0; i < 400000; i++)
    sum += i % 7;
  printf("%d\\n", sum);
}
`;

/** A token goes round a ring, and each holder may keep it or pass it on. */
const ring = (size: number): string => `Agent Environment
  Obsvars:
    token: 0..${size - 1};
  end Obsvars
  Actions = {none};
  Protocol:
    Other: {none};
  end Protocol
  Evolution:
${times(size, (index) => `    token = ${(index + 1) % size} if token = ${index} and Node${index}.Action = pass;`)}
  end Evolution
end Agent
${times(size, (index) => `Agent Node${index}
  Vars:
    busy: boolean;
  end Vars
  Actions = {work, pass};
  Protocol:
    Other: {work, pass};
  end Protocol
  Evolution:
    busy = true if Action = work and Environment.token = ${index};
    busy = false if Action = pass;
  end Evolution
end Agent`)}
Evaluation
  clash if Node0.busy = true and Node1.busy = true;
  home if Environment.token = 0;
end Evaluation
InitStates
  Environment.token = 0 and Node0.busy = false and Node1.busy = false;
end InitStates
Groups
  first = {Node0};
end Groups
Formulae
  AG !clash;
  AG EF home;
  <first> G home;
end Formulae
`;

const large = Object.entries({
  "loops/2,000 lines": { source: longProgram },
  "loops/16,000 paths": { source: manyPaths, max_times: 12 },
  "bugs/2,000 lines": { source: longProgram },
  "bugs/a million clauses": { source: manyClauses, unwind: 120, prove: false },
  "proofs/2,000 lines": { source: longProgram.replace('printf("%d\\n", total)', "assert(total >= 0)") },
  "run/2,000 lines": { source: longProgram },
  "run/a million steps": { source: longRun },
  "models/a ring of 40 agents": { source: ring(40) },
  "bdds/131,072 nodes": { source: times(16, (index) => `a${index} & b${index}`, " | "), order: times(16, (index) => `a${index}`).split("\n") },
  "sat/100,000 steps": { source: "pigeons 8 7", watched_literals: true },
  "sat/16 queens": { source: "queens 16", activity: true },
  "games/4x3 Go": { setup: { game: "go", width: 4, height: 3 } },
  "games/4x3 Go by BDDs": { setup: { game: "go", width: 4, height: 3 }, method: "bdd" },
  "games/5x4 Go": { setup: { game: "go", width: 5, height: 4 } },
  "games/5x3 Go": { setup: { game: "go", width: 5, height: 3 } },
  "games/4,4,4": { setup: { width: 4, height: 4, k: 4 } },
  "games/4,4,4 without symmetry": { setup: { width: 4, height: 4, k: 4 }, symmetry: false },
  "games/5,5,4": { setup: { width: 5, height: 5, k: 4 }, persevere: true },
}).map(([name, request]) => ({ id: `large ${name}`, bench: name.split("/")[0] ?? "", request, heavy: true }));

export const inputs: Input[] = [...examples(), ...large];
