// Every example and stage, on a projector, in an embed and on a phone.
import { examples } from "../static/build/content.ts";
import { expect, test } from "./fixtures.ts";
import { lookThrough } from "./legibility.ts";

const AT_LENGTH = Boolean(process.env["STEPCHECK_ROUNDS"]);
/** The steps of a stage that are looked at, as shares of its length. */
const SHARES = AT_LENGTH ? [0, 0.25, 0.5, 0.75, 1] : [0.6];
/** To keep CI short, the examples take turns in these. `STEPCHECK_ROUNDS` puts each in all three. */
const OTHER_ROOMS = ["phone", "1280x720", "embed"] as const;

for (const [index, { id }] of examples().entries()) {
  const rooms = OTHER_ROOMS.filter((_, turn) => AT_LENGTH || turn === index % OTHER_ROOMS.length);
  test(`${id} can be read in a hall (also: ${rooms.join(", ")})`, async ({ bench, page }) => {
    const found: string[] = [];
    const sweep = async (room: string, width: number, height: number, smallest: number) => {
      await page.setViewportSize({ width, height });
      found.push(...(await page.evaluate(lookThrough, [smallest, SHARES] as const)).map((fault) => `${room}, ${fault}`));
    };
    await bench.example(id);
    if (rooms.includes("phone")) await sweep("phone", 360, 740, 12);
    await page.getByRole("button", { name: "Present" }).click();
    await sweep("1024x768", 1024, 768, 16);
    if (rooms.includes("1280x720")) await sweep("1280x720", 1280, 720, 16);
    if (rooms.includes("embed")) {
      await page.getByRole("button", { name: "Present" }).click();
      await page.goto(`./?embed#/example/${id}`);
      await bench.settled();
      await sweep("embed", 960, 600, 12);
    }
    expect(found).toEqual([]);
  });
}
