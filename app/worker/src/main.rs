//! The worker: `stepcheck_api::Server`, driven by `static/glue/worker.ts`.

use stepcheck_api::Server;
use stepcheck_protocol::wire;
use wasm_bindgen::prelude::*;

/// The engines allocate a great deal, and this is faster than the default.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    #[wasm_bindgen(js_name = postMessage)]
    fn post_bytes(bytes: Vec<u8>);

    /// The page takes text to mean that the worker has died.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_crash(cause: &str);
}

#[wasm_bindgen]
pub struct Engines(Server);

#[wasm_bindgen]
impl Engines {
    pub fn open() -> Self {
        Self(Server::new(now, |reply| post_bytes(wire::encode(&reply))))
    }

    pub fn obey(&mut self, order: &[u8]) {
        self.0.obey(wire::decode(order));
    }

    pub fn work(&mut self) -> bool {
        self.0.work()
    }
}

fn main() {
    std::panic::set_hook(Box::new(|panic| post_crash(&panic.to_string())));
}
