// CodeMirror, as the Rust `Editor` component drives it. Offsets are in UTF-16 units.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, type ChangeSet, EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { hangingIndent } from "./hanging.ts";
import { colouring } from "./languages.ts";

export interface EditorOptions {
  language: string;
  label: string;
  readOnly: boolean;
  hooks: [onText: (text: string, replacedMost: boolean) => void, onHover: (offset: number | undefined) => void];
}

interface Annotations {
  highlights: { from: number; to: number; class: string; line: boolean }[];
  problems: Diagnostic[];
  reveal: number | null;
}

const fromPage = Annotation.define<boolean>();
const setHighlights = StateEffect.define<DecorationSet>();
const highlights = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(setHighlights))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** As pasting over everything does, however like the old text the new one is. */
function replacesMost(changes: ChangeSet): boolean {
  let removed = 0;
  changes.iterChangedRanges((from, to) => { removed += to - from; });
  return removed > Math.max(1, changes.length / 2);
}

export class Editor {
  private readonly view: EditorView;
  private revealed: number | null = null;
  /** The last change brought another program, so no typing is under way to be disturbed. */
  private pasted = false;

  constructor(parent: HTMLElement, { language, label, readOnly, hooks: [onText, onHover] }: EditorOptions) {
    const report = (replacedMost = false): void => {
      this.pasted = replacedMost;
      onText(this.view.state.doc.toString(), replacedMost);
    };
    const extensions = [
      lineNumbers(),
      history(),
      indentOnInput(),
      indentUnit.of("    "),
      bracketMatching(),
      colouring(language),
      syntaxHighlighting(classHighlighter),
      highlights,
      EditorView.lineWrapping,
      hangingIndent,
      // Tab is left alone, so that the keyboard can always leave the editor.
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, changes, transactions, view }) => {
        if (docChanged && !view.composing && !transactions.some((change) => change.annotation(fromPage))) report(replacesMost(changes));
      }),
      EditorView.domEventHandlers({
        // The composed text reaches the document just after this event.
        compositionend: () => { setTimeout(report, 20); },
        mousemove: ({ clientX: x, clientY: y }, view) => { onHover(view.posAtCoords({ x, y }) ?? undefined); },
        mouseleave: () => { onHover(undefined); },
        // A dropped file is the page's to decode.
        drop: (event) => Boolean(event.dataTransfer?.files.length),
      }),
    ];
    this.view = new EditorView({ parent, extensions });
  }

  /** Replaces the text, as one step that can be undone. */
  setText(text: string): void {
    const { view } = this;
    if (view.composing || text === view.state.doc.toString()) return;
    const first = view.state.doc.length === 0;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: [fromPage.of(true), Transaction.addToHistory.of(!first)],
    });
  }

  annotate(json: string): void {
    const { view } = this;
    // Redrawing the line under an input method would end its composition.
    if (view.composing) return;
    const { doc } = view.state;
    const { highlights: wanted, problems, reveal } = JSON.parse(json) as Annotations;
    const ranges = wanted
      .filter(({ from, to }) => from < to && to <= doc.length)
      .flatMap(({ from, to, class: name, line }) => [
        Decoration.mark({ class: `mark ${name}` }).range(from, to),
        ...(line ? [Decoration.line({ class: "current-line" }).range(doc.lineAt(from).from)] : []),
      ]);
    view.dispatch(setDiagnostics(view.state, problems.filter(({ to }) => to <= doc.length)), {
      effects: setHighlights.of(Decoration.set(ranges, true)),
    });
    if (reveal !== null && reveal !== this.revealed && reveal <= doc.length && (this.pasted || !view.hasFocus)) this.scrollTo(reveal);
    this.revealed = reveal;
  }

  insert(text: string): void {
    this.view.dispatch(this.view.state.replaceSelection(text));
  }

  destroy(): void {
    this.view.destroy();
  }

  /** Scrolls the editor alone; CodeMirror's own way would also scroll a lesson around it. */
  private scrollTo(offset: number): void {
    const { top, bottom } = this.view.lineBlockAt(offset);
    const scroller = this.view.scrollDOM;
    if (top < scroller.scrollTop || bottom + 16 > scroller.scrollTop + scroller.clientHeight) {
      scroller.scrollTop = top - scroller.clientHeight / 3;
    }
  }
}
