// An entry of the history holds the id of the draft that it is editing. Chrome drops that if the
// address is rewritten while a reload is under way, so the tab keeps a copy until it is back.

const KEY = `stepcheck.${location.pathname}#entry`;

try {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const kept = sessionStorage.getItem(KEY);
  if (navigation?.type === "reload" && history.state === null && kept) history.replaceState(kept, "");
  addEventListener("pagehide", () => sessionStorage.setItem(KEY, typeof history.state === "string" ? history.state : ""));
} catch {
  // Storage is blocked, so there are no drafts either.
}

export {};
