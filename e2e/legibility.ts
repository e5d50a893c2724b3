// Looks at a bench as the back row of a hall would. It runs in the page, so it imports nothing.

/**
 * Goes to each share of each stage's steps, and says what is wrong there. `smallest` is the least
 * size of type, in pixels.
 */
export async function lookThrough([smallest, shares]: readonly [number, number[]]): Promise<string[]> {
  const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  let changes = 0;
  const watcher = new MutationObserver(() => changes++);
  watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
  const quiet = async () => {
    for (let before = -1; before !== changes;) {
      before = changes;
      await pause(15);
      await new Promise(requestAnimationFrame);
    }
  };

  const all = [];
  for (let stage = 0; stage < Math.max(1, document.querySelectorAll(".stages button").length); stage++) {
    document.querySelectorAll<HTMLElement>(".stages button")[stage]?.click();
    await pause(0);
    for (const share of shares) {
      for (const slider of document.querySelectorAll<HTMLInputElement>(".slider input")) {
        slider.valueAsNumber = Math.round(share * Number(slider.max));
        slider.dispatchEvent(new InputEvent("input", { bubbles: true }));
      }
      await quiet();
      let seen = faults();
      // A picture may still be on its way from the worker.
      for (let wait = 0; seen.length && wait < (seen.includes("the main picture is not on show") ? 100 : 4); wait++) {
        await pause(150);
        seen = faults();
      }
      all.push(...seen.map((fault) => `stage ${stage + 1} at ${share}: ${fault}`));
    }
  }
  watcher.disconnect();
  return all;

  function faults(): string[] {
    const found = new Set<string>();
    const SLACK = 2;
    const isShown = (element: Element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    const ancestors = (element: Element | null): Element[] => (element ? [element, ...ancestors(element.parentElement)] : []);
    const name = (element: Element) => ancestors(element).find((each) => each.classList.length)?.classList.value ?? "";

    /** Whether `box` pokes out of `frame`, across and down. One that is too large for it need only meet it. */
    const pokes = (box: DOMRect, frame: DOMRect, lenient: boolean) =>
      ([["left", "right"], ["top", "bottom"]] as const).map(([start, end]) =>
        lenient && box[end] - box[start] > frame[end] - frame[start]
          ? box[end] < frame[start] || box[start] > frame[end]
          : box[start] < frame[start] - SLACK || box[end] > frame[end] + SLACK);
    const isInView = (element: Element) => {
      const frames = ancestors(element.parentElement).filter((each) => getComputedStyle(each).overflow !== "visible");
      const boxes = [new DOMRect(0, 0, innerWidth, innerHeight), ...frames.map((frame) => frame.getBoundingClientRect())];
      const [left, top] = [Math.max(...boxes.map((box) => box.left)), Math.max(...boxes.map((box) => box.top))];
      const [right, bottom] = [Math.min(...boxes.map((box) => box.right)), Math.min(...boxes.map((box) => box.bottom))];
      return !pokes(element.getBoundingClientRect(), new DOMRect(left, top, right - left, bottom - top), true).includes(true);
    };

    const main = document.querySelector(".pane.main .pane-body");
    if (!main || !isShown(main) || !isInView(main) || !main.childElementCount) found.add("the main picture is not on show");
    else if (main.clientHeight < 0.22 * innerHeight || main.clientWidth < 0.2 * innerWidth) found.add(`the main picture has only ${main.clientWidth}x${main.clientHeight}`);

    for (const holder of document.querySelectorAll(".pane, .stages, .tabs")) {
      const current = [...holder.querySelectorAll(".current:not(.edge), [aria-current], .tabs > [aria-pressed=true]")].filter(isShown);
      if (current.length && !current.some(isInView)) found.add(`out of view: ${current.map(name)[0] ?? ""}`);
    }
    for (const caption of document.querySelectorAll(".caption")) {
      if (!isInView(caption) || caption.scrollHeight > caption.clientHeight + SLACK) found.add("the caption is cut short");
    }

    const [texts, range] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), document.createRange()];
    while (texts.nextNode()) {
      const [text, element] = [texts.currentNode.textContent?.trim().slice(0, 30), texts.currentNode.parentElement];
      if (!text || !element || !isShown(element)) continue;
      const scale = element instanceof SVGGraphicsElement ? (element.getScreenCTM()?.a ?? 1) : 1;
      const size = parseFloat(getComputedStyle(element).fontSize) * scale;
      if (size < smallest - 0.1) found.add(`${size.toFixed(1)} px: ${name(element)}`);
      range.selectNodeContents(texts.currentNode);
      // What can be scrolled into view is not clipped.
      const scrolls = [false, false];
      for (const frame of ancestors(element)) {
        const { overflowX, overflowY } = getComputedStyle(frame);
        const poking = pokes(range.getBoundingClientRect(), frame.getBoundingClientRect(), false);
        const pans = frame.matches(".diagram .viewport:not(.fitted) svg");
        [overflowX, overflowY].forEach((overflow, axis) => {
          scrolls[axis] ||= overflow === "auto" || pans;
          if (overflow === "hidden" && poking[axis] && !scrolls[axis]) found.add(`clipped: “${text}” in ${name(frame)}`);
        });
      }
    }
    return [...found];
  }
}
