//! Connects egui to winit and wgpu: runs the interface, and draws it over the world.

use std::sync::Arc;

use winit::{event::WindowEvent, window::Window};

use crate::{
    app::App,
    platform,
    render::{Gpu, Resolution, colour_attachment},
    ui,
};

/// The interface is laid out for a window of this size, and scaled to fit the real one.
const DESIGN_SIZE_POINTS: egui::Vec2 = egui::vec2(1040.0, 720.0);
/// Below this scale text is too small to read, so panels are left to overlap instead.
const MIN_FIT_SCALE: f32 = 0.4;

pub(super) struct UiOverlay {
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
        let winit_state = egui_winit::State::new(
            context.clone(),
            egui::ViewportId::ROOT,
            window.as_ref(),
            None,
            None,
            Some(gpu.max_texture_side() as usize),
        );
        let renderer = egui_wgpu::Renderer::new(gpu.counted_device(), format, Default::default());
        Self {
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
    pub(super) fn draw(
        &mut self,
        gpu: &Gpu,
        app: &mut App,
        loading_progress: Option<f32>,
        target: &wgpu::TextureView,
        size: Resolution,
    ) {
        self.set_scale(size, app.settings.interface_scale_percent);
        let mut input = self.winit_state.take_egui_input(&self.window);
        for key in app.take_menu_keys() {
            input.events.extend(ui::key_press_events(key));
        }
        let mut output = self
            .context
            .run_ui(input, |ui| app.draw_ui(ui, loading_progress));

        self.handle_platform_requests(&mut output);
        if app.is_mouse_captured() {
            // egui shows the pointer again whenever it sets the pointer's icon.
            self.window.set_cursor_visible(false);
        }
        self.paint(gpu, output, target, size);
    }

    fn set_scale(&self, size: Resolution, interface_scale_percent: u8) {
        let size_pixels = egui::vec2(size.width as f32, size.height as f32);
        let fit_scale = (size_pixels / DESIGN_SIZE_POINTS)
            .min_elem()
            .max(MIN_FIT_SCALE);
        let pixels_per_point = fit_scale * f32::from(interface_scale_percent) / 100.0;
        let zoom = pixels_per_point / self.window.scale_factor() as f32;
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
