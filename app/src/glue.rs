//! What `static/glue/main.ts` does for the page.

use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, Worker};

#[wasm_bindgen(js_namespace = glue)]
extern "C" {
    /// The gallery, as JSON.
    pub fn examples() -> String;

    /// The lessons and exercises, as JSON.
    #[wasm_bindgen(catch)]
    pub async fn course() -> Result<JsValue, JsValue>;

    /// One language's Fluent files, joined.
    #[wasm_bindgen(catch)]
    pub async fn messages(language: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = spawnWorker)]
    pub fn spawn_worker() -> Worker;

    #[wasm_bindgen(catch, js_name = createEditor)]
    pub async fn create_editor(
        parent: &HtmlElement,
        options: &str,
        on_text: &JsValue,
        on_hover: &JsValue,
    ) -> Result<JsValue, JsValue>;

    /// Downloads a drawing; `name` ends in `.svg` or `.png`.
    #[wasm_bindgen(js_name = exportDrawing)]
    pub fn export_drawing(drawing: &Element, name: &str);

    /// Tells the user that the page itself has failed.
    pub fn crash(cause: &str);

    /// Says why, in place of the page, if that has shown nothing yet.
    #[wasm_bindgen(js_name = cannotStart)]
    pub fn cannot_start(cause: &JsValue);

    /// Asks the browser, once, not to clear the site's storage by itself.
    #[wasm_bindgen(js_name = askToPersist)]
    pub fn ask_to_persist();

    /// Asks likewise, and gives whether the browser has agreed.
    #[wasm_bindgen(js_name = isPersistent)]
    pub async fn is_persistent() -> JsValue;

    /// Whether the clipboard took the text.
    pub async fn copy(text: &str) -> JsValue;

    /// Downloads `text` as a file.
    pub fn save(name: &str, text: &str);

    #[wasm_bindgen(js_name = save)]
    pub fn save_bytes(name: &str, bytes: &[u8]);

    /// By the browser's own tables, which the page then need not download.
    pub fn decode(bytes: &[u8], encoding: &str) -> String;
}

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type CodeEditor;

    #[wasm_bindgen(method, js_name = setText)]
    pub fn set_text(this: &CodeEditor, text: &str);

    #[wasm_bindgen(method)]
    pub fn annotate(this: &CodeEditor, annotations: &str);

    #[wasm_bindgen(method)]
    pub fn insert(this: &CodeEditor, text: &str);

    #[wasm_bindgen(method)]
    pub fn destroy(this: &CodeEditor);
}
