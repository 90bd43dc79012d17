//! The browser's fonts, text input and clipboard.

use egui::{
    ColorImage,
    epaint::text::{
        GlyphBitmap, GlyphRasterizer, GlyphRasterizerRequest, RasterizedGlyph,
        has_emoji_presentation,
    },
    vec2,
};
use wasm_bindgen::prelude::*;

use crate::platform::types::{TextField, TextFieldEvent};

#[wasm_bindgen(raw_module = "./text-fields.js")]
extern "C" {
    #[wasm_bindgen(js_name = showFields)]
    fn show_fields(json: &str);
    #[wasm_bindgen(js_name = takeFieldEvents)]
    fn take_field_events() -> String;
    #[wasm_bindgen(js_name = copyText)]
    fn copy_text(text: &str);
    #[wasm_bindgen(js_name = pasteIntoField)]
    fn paste_into_field();
}

#[wasm_bindgen(raw_module = "./glyphs.js")]
extern "C" {
    type Glyph;
    #[wasm_bindgen(js_name = drawGlyph)]
    fn draw_glyph(cluster: &str, size_pixels: f32) -> Option<Glyph>;
    #[wasm_bindgen(method, getter)]
    fn rgba(this: &Glyph) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    fn width(this: &Glyph) -> usize;
    #[wasm_bindgen(method, getter)]
    fn left(this: &Glyph) -> f32;
    #[wasm_bindgen(method, getter)]
    fn top(this: &Glyph) -> f32;
    #[wasm_bindgen(method, getter)]
    fn advance(this: &Glyph) -> f32;
}

/// Has the browser draw the characters that egui's own fonts lack. A page cannot read its fonts.
pub(crate) fn add_system_fonts(context: &egui::Context) {
    context.add_glyph_rasterizer(GlyphRasterizer::new("browser", rasterize));
}

fn rasterize(request: &GlyphRasterizerRequest<'_>) -> Option<RasterizedGlyph> {
    let glyph = draw_glyph(request.cluster, request.font_size_px)?;
    let rgba = glyph.rgba();
    let size = [glyph.width(), rgba.len() / 4 / glyph.width()];
    Some(RasterizedGlyph {
        bitmap: GlyphBitmap {
            image: ColorImage::from_rgba_unmultiplied(size, &rgba),
            offset_px: vec2(glyph.left(), glyph.top()),
            is_color: has_emoji_presentation(request.cluster),
        },
        advance_px: glyph.advance(),
    })
}

/// Lays an input element over each field, and removes those whose fields have gone.
pub(crate) fn show_text_fields(fields: &[TextField]) {
    show_fields(&serde_json::to_string(fields).unwrap_or_default());
}

pub(crate) fn take_text_field_events() -> Vec<TextFieldEvent> {
    serde_json::from_str(&take_field_events()).unwrap_or_default()
}

pub(crate) fn copy_to_clipboard(_egui_state: &mut egui_winit::State, text: String) {
    copy_text(&text);
}

/// Asks for the clipboard's text, which comes later as an edit of the field that has the focus.
pub(crate) fn request_paste(_egui_state: &mut egui_winit::State) {
    paste_into_field();
}
