import { examples } from "../static/build/content.ts";
import { expect, test } from "./fixtures.ts";

for (const { id, verdict, title } of examples()) {
  test(`${id} reaches its verdict, and every stage is worded, in both languages`, async ({ bench, page }) => {
    await bench.example(id);
    for (const language of ["en", "zh"]) {
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(title[language] ?? "");
      await bench.verdict(verdict);
      for (const stage of await page.locator(".stages button").all()) {
        await stage.click();
        for (const key of ["ArrowRight", "End"]) {
          await page.keyboard.press(key);
          expect(await page.locator("main").textContent()).not.toMatch(/⟦[a-z-]+⟧|\{\$\w+\}/);
        }
      }
      await page.locator(".language").click();
    }
  });
}
