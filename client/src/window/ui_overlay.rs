//! Connects egui to winit and wgpu: runs the interface, and draws it over the world.

use std::sync::Arc;

use winit::{event::WindowEvent, window::Window};

use super::{observer::ScreenText, ui_scale};
use crate::{
    app::App,
    platform,
    render::{Gpu, Resolution, colour_attachment},
    ui,
};

pub(super) struct UiOverlay {
    pub reports_screen_text: bool,
    context: egui::Context,
    /// Gathers the window's events for egui, and carries out what egui asks of the window.
    winit_state: egui_winit::State,
    renderer: egui_wgpu::Renderer,
    /// egui makes its own buffers and textures with this, when it outgrows those that it has.
    device: wgpu::Device,
    window: Arc<Window>,
}

impl UiOverlay {
    pub(super) fn new(gpu: &Gpu, window: &Arc<Window>, format: wgpu::TextureFormat) -> Self {
        let context = egui::Context::default();
        ui::install_theme(&context);
        let mut winit_state = egui_winit::State::new(
            context.clone(),
            egui::ViewportId::ROOT,
            window.as_ref(),
            None,
            None,
            Some(gpu.max_texture_side() as usize),
        );
        // The window may have gained the focus while its device was being opened.
        winit_state.egui_input_mut().focused = window.has_focus();
        let renderer = egui_wgpu::Renderer::new(gpu.counted_device(), format, Default::default());
        Self {
            reports_screen_text: false,
            context,
            winit_state,
            renderer,
            device: gpu.counted_device().clone(),
            window: window.clone(),
        }
    }

    pub(super) fn handle_event(&mut self, event: &WindowEvent) {
        // egui's claim to the event is ignored, because the app has already decided whose it is.
        let _ = self.winit_state.on_window_event(&self.window, event);
    }

    /// Runs the interface for one frame, and draws it over what is in `target`.
    ///
    /// Returns the text on screen, if that is being reported.
    pub(super) fn draw(
        &mut self,
        gpu: &Gpu,
        app: &mut App,
        loading_progress: Option<f32>,
        target: &wgpu::TextureView,
        size: Resolution,
    ) -> Vec<ScreenText> {
        self.set_scale(size, app.settings.interface_scale_percent);
        let mut input = self.winit_state.take_egui_input(&self.window);
        let insets = platform::safe_area_insets() / self.context.zoom_factor();
        input.safe_area_insets = Some(egui::SafeAreaInsets(insets));
        for event in platform::take_text_field_events() {
            ui::apply_text_field_event(&self.context, event);
        }
        for key in app.take_menu_keys() {
            input.events.extend(ui::key_press_events(key));
        }
        let mut output = self
            .context
            .run_ui(input, |ui| app.draw_ui(ui, loading_progress));

        platform::show_text_fields(&ui::take_text_fields(&self.context));
        self.handle_platform_requests(&mut output);
        if app.is_mouse_captured() {
            platform::keep_pointer_hidden(&self.window);
        }
        let screen_text = self.screen_text(&output.shapes);
        self.paint(gpu, output, target, size);
        screen_text
    }

    fn screen_text(&self, shapes: &[egui::epaint::ClippedShape]) -> Vec<ScreenText> {
        if !self.reports_screen_text {
            return Vec::new();
        }
        let pieces = shapes.iter().filter_map(|clipped| {
            let egui::Shape::Text(text) = &clipped.shape else {
                return None;
            };
            let rect = text.visual_bounding_rect() * self.context.zoom_factor();
            Some(ScreenText {
                text: text.galley.text().into(),
                bounds: [rect.left(), rect.top(), rect.width(), rect.height()],
            })
        });
        pieces.collect()
    }

    fn set_scale(&self, size: Resolution, interface_scale_percent: u8) {
        let size_pixels = egui::vec2(size.width as f32, size.height as f32);
        let scale_factor = self.window.scale_factor() as f32;
        let fit_scale =
            ui_scale::pixels_per_point(size_pixels, scale_factor, platform::is_touch_first());
        let pixels_per_point = fit_scale * f32::from(interface_scale_percent) / 100.0;
        let zoom = pixels_per_point / scale_factor;
        // `set_zoom_factor` would have the first frame after a resize laid out for the old size.
        self.context
            .options_mut(|options| options.zoom_factor = zoom);
    }

    /// Does what egui asks of the clipboard, the pointer and the input method.
    fn handle_platform_requests(&mut self, output: &mut egui::FullOutput) {
        let wants_paste = output.viewport_output.values().any(|viewport| {
            viewport
                .commands
                .contains(&egui::ViewportCommand::RequestPaste)
        });
        if wants_paste {
            platform::request_paste(&mut self.winit_state);
        }
        let mut requests = std::mem::take(&mut output.platform_output);
        for command in std::mem::take(&mut requests.commands) {
            match command {
                egui::OutputCommand::CopyText(text) => {
                    platform::copy_to_clipboard(&mut self.winit_state, text);
                }
                other => requests.commands.push(other),
            }
        }
        self.winit_state
            .handle_platform_output(&self.window, requests);
    }

    fn paint(
        &mut self,
        gpu: &Gpu,
        mut output: egui::FullOutput,
        target: &wgpu::TextureView,
        size: Resolution,
    ) {
        let device = &self.device;
        let queue = &gpu.queue;
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in &deltas {
                self.renderer.update_texture(device, queue, id, delta);
            }
        }

        let meshes = self
            .context
            .tessellate(output.shapes, output.pixels_per_point);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [size.width, size.height],
            pixels_per_point: output.pixels_per_point,
        };
        let mut encoder = gpu.create_window_encoder();
        let uploads = self
            .renderer
            .update_buffers(device, queue, &mut encoder, &meshes, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("interface"),
            color_attachments: &[Some(colour_attachment(target, wgpu::LoadOp::Load))],
            ..Default::default()
        });
        self.renderer
            .render(&mut pass.forget_lifetime(), &meshes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));

        for id in output.textures_delta.free.drain() {
            self.renderer.free_texture(&id);
        }
    }
}
