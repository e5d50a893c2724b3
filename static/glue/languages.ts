// Syntax colouring. It only colours: the engines do all the real parsing.
import { StreamLanguage, type StreamParser } from "@codemirror/language";
import { c } from "@codemirror/legacy-modes/mode/clike";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import type { Extension } from "@codemirror/state";

const ispl = simpleMode({
  start: [
    { regex: /--.*/, token: "comment" },
    {
      regex: /(?:Semantics|Agent|Obsvars|Lobsvars|Vars|RedStates|Actions|Protocol|Evolution|Evaluation|InitStates|Groups|Fairness|Formulae|Other|end|if|and|or)\b/,
      token: "keyword",
    },
    { regex: /(?:boolean|Environment|Action|[AE][XFG]|[AEXFGUKO]|GK|GCK|DK|LTL|CTL)\b/, token: "type" },
    { regex: /(?:\d+|true|false)\b/, token: "number" },
    { regex: /\w+/, token: null },
  ],
  languageData: { commentTokens: { line: "--" } },
});

const parsers: Record<string, StreamParser<unknown>> = { c, ispl };

export function colouring(language: string): Extension {
  const parser = parsers[language];
  return parser ? StreamLanguage.define(parser) : [];
}
