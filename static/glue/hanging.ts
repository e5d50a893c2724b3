// A line that is too long for the editor goes on further in than it began, so that the program
// keeps its shape on a projector.
import { RangeSetBuilder, countColumn } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** In columns: how much further in, and the most that still leaves room for text. */
const HANG = 2, DEEPEST = 12;

export const hangingIndent = EditorView.decorations.of(({ state, visibleRanges }) => {
  const lines = new RangeSetBuilder<Decoration>();
  for (const { from, to } of visibleRanges) {
    for (let line = state.doc.lineAt(from); ; line = state.doc.line(line.number + 1)) {
      const indent = countColumn(/^\s*/.exec(line.text)?.[0] ?? "", state.tabSize);
      // Tab stops count from the padding, so a line with tabs hangs by a whole number of them.
      const hang = Math.min(indent + (line.text.includes("\t") ? state.tabSize - (indent % state.tabSize) : HANG), DEEPEST);
      lines.add(line.from, line.from, Decoration.line({ attributes: { style: `padding-left: calc(${hang}ch + 6px); text-indent: -${hang}ch` } }));
      if (line.to >= to) break;
    }
  }
  return lines.finish();
});
