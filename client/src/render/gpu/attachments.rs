//! The textures that a render pass draws into.

use wgpu::{LoadOp, StoreOp};

pub(crate) const CLEAR_COLOUR: LoadOp<wgpu::Color> = LoadOp::Clear(wgpu::Color::BLACK);
/// Clears to the far plane, which is at zero because depth is reversed (reverse-Z).
pub(crate) const CLEAR_DEPTH: LoadOp<f32> = LoadOp::Clear(0.0);

/// The colour and depth targets of one render pass.
pub(crate) struct Attachments<'a> {
    pub colour: Option<wgpu::RenderPassColorAttachment<'a>>,
    pub depth: Option<wgpu::RenderPassDepthStencilAttachment<'a>>,
}

/// Describes a colour target whose result is stored.
pub(crate) fn colour_attachment(
    view: &wgpu::TextureView,
    load: LoadOp<wgpu::Color>,
) -> wgpu::RenderPassColorAttachment<'_> {
    wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load,
            store: StoreOp::Store,
        },
    }
}

pub(crate) fn depth_attachment(
    view: &wgpu::TextureView,
    load: LoadOp<f32>,
    store: StoreOp,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations { load, store }),
        stencil_ops: None,
    }
}
