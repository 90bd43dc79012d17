//! The page's handle on its room's Worker.

use wasm_bindgen::prelude::*;

use super::connection::Session;

#[wasm_bindgen(raw_module = "./hosted-room.js")]
extern "C" {
    #[derive(Clone)]
    pub(super) type HostedRoom;
    #[wasm_bindgen(constructor)]
    pub(super) fn new(set_up: Vec<u8>) -> HostedRoom;
    #[wasm_bindgen(method, getter)]
    pub(super) fn news(this: &HostedRoom) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    pub(super) fn connect(this: &HostedRoom) -> Session;
    #[wasm_bindgen(method)]
    pub(super) fn stop(this: &HostedRoom);

    #[wasm_bindgen(js_name = pageUrl)]
    pub(super) fn page_url() -> String;
    #[wasm_bindgen(js_name = relayOfPage)]
    pub(super) fn relay_of_page() -> Option<String>;
}
