import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { examples } from "../static/build/content.ts";
import { exercises, lessons } from "../static/build/course.ts";
import golden from "./golden/v1.json" with { type: "json" };
import { expect, test } from "./fixtures.ts";

async function answer(page: Page, text: string, mark: string) {
  const form = page.locator("form.exercise");
  if (text.includes("}\n")) {
    await form.locator(".cm-content").click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText(text);
  } else {
    await form.locator(".mono-field :is(input, textarea)").fill(text);
  }
  await form.getByRole("button", { name: "Check" }).click();
  await expect(form.locator("[data-mark]")).toHaveAttribute("data-mark", mark);
}

for (const lesson of lessons()) {
  test(`lesson ${lesson.id} asks first, then runs its benches, in both languages`, async ({ page }) => {
    const kinds = (language: "en" | "zh") => lesson[language].map((block) => ("bench" in block || "exercise" in block ? block : Object.keys(block)));
    expect(kinds("zh")).toEqual(kinds("en"));
    await page.goto(`./#/lessons/${lesson.id}`);
    await expect(page.locator(".course > .question")).toHaveCount(1);
    await expect(page.locator(".bench")).toHaveCount(0);
    for (const [index, { predict }] of lesson.en.filter((block) => "predict" in block).entries()) {
      const question = page.locator(".course > .question").nth(index);
      await question.locator(".choice").nth(predict.choices.findIndex(([, right]) => right)).click();
      await expect(question).toContainText("Right");
    }
    for (const language of ["en", "zh"] as const) {
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(Object.values(lesson[language][0] ?? {}) as string[]);
      for (const [index, { bench }] of lesson[language].filter((block) => "bench" in block).entries()) {
        const verdict = examples().find(({ id }) => id === bench.example)?.verdict ?? "no such example";
        await expect(page.locator(".banner").nth(index)).toHaveAttribute("data-verdict", verdict);
        if (bench.stage) await expect(page.locator(".timeline").nth(index)).toHaveAttribute("data-stage", bench.stage);
      }
      await expect(page.locator("form.exercise")).toHaveCount(lesson[language].filter((block) => "exercise" in block).length);
      if (language === "en") await page.locator(".language").click();
    }
  });
}

for (const { id, right, wrong, task } of exercises()) {
  test(`exercise ${id} rejects a plausible answer and accepts a model one`, async ({ page }) => {
    await page.goto(`./#/exercise/${id}`);
    await answer(page, wrong, "wrong");
    await answer(page, right ?? task.model ?? "", "right");
  });
}

test("deleting the loop is no repair", async ({ page }) => {
  await page.goto("./#/exercise/repair-continue");
  await answer(page, '#include <stdio.h>\nint main(void) { puts("0"); }\n', "wrong");
  await expect(page.locator("[data-mark]")).toContainText("should print");
});

test("progress survives a reload, and moves to another browser as a file", async ({ page }) => {
  await page.goto("./#/exercise/hang-digits");
  await page.getByRole("button", { name: "Hint 1 of 2" }).click();
  await answer(page, "0", "right");
  await page.reload();
  await expect(page.locator(".hint")).toHaveCount(1);
  await page.goto("./#/lessons");
  await expect(page.locator(".tick")).toHaveCount(1);
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save as a file" }).click();
  const exported = readFileSync(await (await download).path());
  for (const buffer of [exported, Buffer.from(JSON.stringify(golden.progress))]) {
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await expect(page.locator(".track")).toHaveCount(4);
    await expect(page.locator(".tick")).toHaveCount(0);
    await page.locator("input[type=file]").setInputFiles({ name: "progress.json", mimeType: "application/json", buffer });
    await expect(page.locator(".exercise-link .tick")).toHaveCount(1);
  }
});

test("a teacher sets a bench as an exercise, and reads the hand-in; markup stays text", async ({ bench, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await bench.example("games/fork");
  await page.getByRole("button", { name: "Set as exercise" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("cannot keep an answer secret");
  await dialog.getByLabel("Question").fill(markup);
  await dialog.locator('[data-point="a1"]').click();
  await dialog.getByRole("button", { name: "Check and make the link" }).click();
  await page.goto(await dialog.getByLabel("Link", { exact: true }).inputValue());
  await expect(page.locator("form.exercise")).toContainText(markup);
  await answer(page, "a1", "right");
  await page.getByLabel("Your name").fill(markup);
  await page.goto(await page.getByLabel("Hand-in link").inputValue());
  await expect(page.getByRole("heading", { level: 1 })).toContainText(markup);
  await page.getByRole("button", { name: "Check" }).click();
  await expect(page.locator("[data-mark]")).toHaveAttribute("data-mark", "right");
  await expect(page.locator("main img")).toHaveCount(0);
});
