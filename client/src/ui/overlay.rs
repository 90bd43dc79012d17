//! Runs egui for a window, and draws what it paints over the world.

use winit::{event::WindowEvent, window::Window};

use super::{Hud, Map, style};
use crate::render::{Gpu, Size, attachment};

/// The interface is laid out for a window of this many points, and scaled to the real one.
const DESIGN_SIZE: egui::Vec2 = egui::vec2(1040.0, 720.0);

/// Below this, type is too small to read, and panels had better overlap.
const SMALLEST_SCALE: f32 = 0.4;

pub(crate) struct Overlay {
    context: egui::Context,
    input: egui_winit::State,
    renderer: egui_wgpu::Renderer,
    map: Map,
}

impl Overlay {
    pub(crate) fn new(gpu: &Gpu, window: &Window, format: wgpu::TextureFormat) -> Self {
        let context = egui::Context::default();
        style::install(&context);
        let most = Some(gpu.device.limits().max_texture_dimension_2d as usize);
        let input = egui_winit::State::new(
            context.clone(),
            egui::ViewportId::ROOT,
            window,
            None,
            None,
            most,
        );
        let renderer = egui_wgpu::Renderer::new(&gpu.device, format, Default::default());
        Self { context, input, renderer, map: Map::default() }
    }

    pub(crate) fn notice(&mut self, window: &Window, event: &WindowEvent) {
        // Nothing in the interface takes input from the game, so the answer does not matter.
        let _ = self.input.on_window_event(window, event);
    }

    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        window: &Window,
        hud: &Hud,
        target: &wgpu::TextureView,
        size: Size,
    ) {
        let fit = (egui::vec2(size.width as f32, size.height as f32) / DESIGN_SIZE).min_elem();
        self.context.set_zoom_factor(fit.max(SMALLEST_SCALE) / window.scale_factor() as f32);
        let mut output = self
            .context
            .run_ui(self.input.take_egui_input(window), |ui| hud.show(ui.ctx(), &mut self.map));

        let (device, queue) = (&gpu.device, &gpu.queue);
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(device, queue, id, delta));
        }
        let pixels_per_point = output.pixels_per_point;
        let shapes = self.context.tessellate(output.shapes, pixels_per_point);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [size.width, size.height],
            pixels_per_point,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &shapes, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("interface"),
            color_attachments: &[Some(attachment(target, wgpu::LoadOp::Load))],
            ..Default::default()
        });
        self.renderer.render(&mut pass.forget_lifetime(), &shapes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
    }
}
