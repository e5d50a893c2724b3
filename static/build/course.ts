// Reads the lessons and exercises. Markdown becomes typed blocks, never HTML.
import MarkdownIt from "markdown-it";
import { parse } from "smol-toml";
import { files } from "./files.ts";

const TRACKS = ["termination", "bugs", "proofs", "strategies"];

export type Block =
  | { heading: string }
  | { paragraph: string }
  | { item: string }
  | { code: string }
  | { predict: { prompt: string; choices: [label: string, right: boolean][]; why: string } }
  | { bench: { example: string; stage: string | null } }
  | { exercise: string };

export interface Lesson {
  id: string;
  track: string;
  /** The first block of each is its title. */
  en: Block[];
  zh: Block[];
}

export interface ExerciseFile {
  id: string;
  title: Record<string, string>;
  task: { kind: string; model?: string };
  /** For the tests, and left out of the site. A repair's model answer is its `task.model`. */
  right?: string;
  wrong: string;
}

function fenced(kind: string, text: string): Block {
  const lines = text.trim().split("\n");
  const [name = "", stage = null] = text.trim().split(" ");
  switch (kind) {
    case "bench":
      return { bench: { example: name, stage } };
    case "exercise":
      return { exercise: name };
    case "predict": {
      const choices = lines.slice(1, -1).map((line): [string, boolean] => [line.slice("- [ ] ".length), line.startsWith("- [x]")]);
      return { predict: { prompt: lines[0] ?? "", choices, why: lines.at(-1) ?? "" } };
    }
    default:
      return { code: text.trimEnd() };
  }
}

function blocks(markdown: string): Block[] {
  return new MarkdownIt().parse(markdown, {}).flatMap(({ type, info, content, level }, index, tokens): Block[] => {
    if (type === "fence") return [fenced(info, content)];
    if (type !== "inline") return [];
    if (tokens[index - 1]?.type === "heading_open") return [{ heading: content }];
    return [level > 1 ? { item: content } : { paragraph: content }];
  });
}

export function lessons(): Lesson[] {
  return TRACKS.flatMap((track) => {
    const chinese = files(`lessons/${track}`, ".zh.md");
    return files(`lessons/${track}`, ".en.md").map(({ name, text }) => ({
      id: name,
      track,
      en: blocks(text),
      zh: blocks(chinese.find((file) => file.name === name)?.text ?? ""),
    }));
  });
}

export function exercises(): ExerciseFile[] {
  return files("exercises", ".toml").map(({ name, text }) => ({ ...parse(text), id: name }) as unknown as ExerciseFile);
}

export function course(): object {
  const withoutAnswers = exercises().map((file) => [file.id, { ...file, right: undefined, wrong: undefined }]);
  return { lessons: lessons(), exercises: Object.fromEntries(withoutAnswers) as object };
}
