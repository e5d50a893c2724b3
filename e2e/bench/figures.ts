// Medians and Markdown tables.

export const median = (values: number[]): number => [...values].sort((one, other) => one - other)[values.length >> 1] ?? NaN;

/** A figure that was not measured is left blank. */
export function printRow(cells: (string | number)[]): void {
  const shown = (figure: number): string => (isNaN(figure) ? "" : figure.toFixed(figure > 0 && figure < 10 ? 1 : 0));
  console.log(`| ${cells.map((cell) => (typeof cell === "string" ? cell : shown(cell))).join(" | ")} |`);
}

export function printHead(first: string, ...figures: string[]): void {
  console.log();
  printRow([first, ...figures]);
  console.log(`|---|${"--:|".repeat(figures.length)}`);
}
