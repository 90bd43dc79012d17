//! Runs egui for a window, and draws what it paints over the world.

use winit::{event::WindowEvent, window::Window};

use crate::{
    app::App,
    render::{Gpu, Resolution, colour_attachment},
    ui,
};

/// The interface is laid out for a window of this many points, and scaled to the real one.
const DESIGN_SIZE: egui::Vec2 = egui::vec2(1040.0, 720.0);

/// Below this, type is too small to read, and panels had better overlap.
const SMALLEST_SCALE: f32 = 0.4;

pub(super) struct Overlay {
    context: egui::Context,
    input: egui_winit::State,
    renderer: egui_wgpu::Renderer,
    /// egui makes its own buffers and textures, when it outgrows those that it has.
    device: wgpu::Device,
}

impl Overlay {
    pub(super) fn new(gpu: &Gpu, window: &Window, format: wgpu::TextureFormat) -> Self {
        let context = egui::Context::default();
        ui::install_theme(&context);
        let most = Some(gpu.max_texture_side() as usize);
        let input = egui_winit::State::new(
            context.clone(),
            egui::ViewportId::ROOT,
            window,
            None,
            None,
            most,
        );
        let renderer = egui_wgpu::Renderer::new(gpu.counted_device(), format, Default::default());
        Self {
            context,
            input,
            renderer,
            device: gpu.counted_device().clone(),
        }
    }

    pub(super) fn notice(&mut self, window: &Window, event: &WindowEvent) {
        // The app has decided already whose event this is.
        let _ = self.input.on_window_event(window, event);
    }

    pub(super) fn draw(
        &mut self,
        gpu: &Gpu,
        window: &Window,
        (app, loading): (&mut App, Option<f32>),
        target: &wgpu::TextureView,
        size: Resolution,
    ) {
        let fit = (egui::vec2(size.width as f32, size.height as f32) / DESIGN_SIZE).min_elem();
        let scale =
            fit.max(SMALLEST_SCALE) * f32::from(app.settings.interface_scale_percent) / 100.0;
        // `set_zoom_factor` would have the first frame after a resize laid out for the old size.
        let zoom = scale / window.scale_factor() as f32;
        self.context
            .options_mut(|options| options.zoom_factor = zoom);
        let mut input = self.input.take_egui_input(window);
        input.events.extend(
            app.take_menu_keys()
                .into_iter()
                .flat_map(ui::key_press_events),
        );
        let mut output = self.context.run_ui(input, |ui| app.draw_ui(ui, loading));

        let commands = output
            .viewport_output
            .values()
            .flat_map(|viewport| &viewport.commands);
        if commands
            .into_iter()
            .any(|it| *it == egui::ViewportCommand::RequestPaste)
        {
            let pasted = self.input.clipboard_text().map(egui::Event::Paste);
            self.input.egui_input_mut().events.extend(pasted);
        }
        self.input
            .handle_platform_output(window, std::mem::take(&mut output.platform_output));
        if app.is_mouse_captured() {
            window.set_cursor_visible(false);
        }

        let (device, queue) = (&self.device, &gpu.queue);
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas
                .iter()
                .for_each(|delta| self.renderer.update_texture(device, queue, id, delta));
        }
        let pixels_per_point = output.pixels_per_point;
        let shapes = self.context.tessellate(output.shapes, pixels_per_point);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [size.width, size.height],
            pixels_per_point,
        };
        let mut encoder = gpu.create_window_encoder();
        let uploads = self
            .renderer
            .update_buffers(device, queue, &mut encoder, &shapes, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("interface"),
            color_attachments: &[Some(colour_attachment(target, wgpu::LoadOp::Load))],
            ..Default::default()
        });
        self.renderer
            .render(&mut pass.forget_lifetime(), &shapes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        output
            .textures_delta
            .free
            .drain()
            .for_each(|id| self.renderer.free_texture(&id));
    }
}
