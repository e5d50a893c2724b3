// Hands files to the user.

const PAINT = [
  "fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap", "stroke-linejoin",
  "opacity", "display", "visibility", "font-family", "font-size", "font-weight", "font-style",
  "text-anchor", "text-decoration", "dominant-baseline", "paint-order", "white-space",
];
/** Browsers refuse a canvas much larger than this. */
const MAX_PIXELS_A_SIDE = 8192;

export function save(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => { URL.revokeObjectURL(href); }, 60_000);
}

/** A copy that looks the same without the page's style sheets. */
function standalone(drawing: SVGSVGElement): Blob {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll<SVGElement>("*");
  drawing.querySelectorAll("*").forEach((element, index) => {
    const style = getComputedStyle(element);
    for (const name of PAINT) copies[index]?.style.setProperty(name, style.getPropertyValue(name));
  });
  copy.setAttribute("style", `background: ${getComputedStyle(drawing).backgroundColor}`);
  copy.setAttribute("width", String(drawing.viewBox.baseVal.width));
  copy.setAttribute("height", String(drawing.viewBox.baseVal.height));
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

export async function exportDrawing(drawing: SVGSVGElement, name: string): Promise<void> {
  const svg = standalone(drawing);
  if (name.endsWith(".svg")) {
    save(name, svg);
    return;
  }
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const scale = Math.min(3, MAX_PIXELS_A_SIDE / Math.max(image.width, image.height));
  const canvas = Object.assign(document.createElement("canvas"), { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  canvas.toBlob((png) => { if (png) save(name, png); });
}
