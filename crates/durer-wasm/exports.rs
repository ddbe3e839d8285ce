//! What the module takes from JavaScript, and what it gives.

#![cfg(target_arch = "wasm32")]

use durer_wasm::Browser;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
    #[wasm_bindgen(js_name = postMessage)]
    fn post(message: &str);
}

/// Posts the reply to a request in JSON.
#[wasm_bindgen]
pub fn answer(request: &str, file: &[u8]) {
    let seconds = || milliseconds() / 1000.0;
    durer_wasm::answer(request, file, Browser { seconds, post });
}
