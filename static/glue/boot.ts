// Says why the page cannot start, in place of a blank one. It is written into index.html, so it
// runs even when no other file can be loaded, and it uses nothing that an old browser lacks.
// The notices are in index.html too: `data-trouble` chooses one, until the page has drawn itself.

const root = document.documentElement;

function whyNotLoaded(): string {
  if (location.protocol === "file:") return "file";
  return self.origin === "null" ? "sandbox" : "download";
}

function explain(trouble: string, cause: string): void {
  root.setAttribute("data-trouble", trouble);
  const details = document.querySelector("#trouble pre");
  if (details) details.textContent = cause;
}

function onError(event: Event): void {
  if (root.getAttribute("data-trouble") !== "none") return;
  if (event.target instanceof HTMLScriptElement) {
    explain(whyNotLoaded(), event.target.src);
  } else if (event instanceof ErrorEvent) {
    explain(/DownloadError/.test(String(event.error)) ? whyNotLoaded() : "browser", event.message);
  }
}

root.setAttribute("data-trouble", "WebAssembly" in self && "noModule" in HTMLScriptElement.prototype ? "none" : "browser");
// A script that fails to load tells only its own element, so the event is caught on its way there.
addEventListener("error", onError, true);

export {};
