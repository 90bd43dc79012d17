//! Chooses a graphics adapter, and another when that one fails.
//!
//! One GPU is listed once for each back end. A driver that fails on DX12 may work on Vulkan or GL.

use wgpu::{DeviceType, DownlevelFlags};

const NEEDS: DownlevelFlags = DownlevelFlags::COMPUTE_SHADERS
    .union(DownlevelFlags::INDIRECT_EXECUTION)
    .union(DownlevelFlags::VERTEX_STORAGE);

/// The adapters that have been tried without success.
#[derive(Default)]
pub(crate) struct FailedAdapters {
    adapters: Vec<wgpu::AdapterInfo>,
    first_error: Option<anyhow::Error>,
}

impl FailedAdapters {
    pub(crate) fn add(&mut self, adapter: &wgpu::Adapter, error: anyhow::Error) {
        let info = adapter.get_info();
        tracing::warn!("giving up on {} on {:?}: {error}", info.name, info.backend);
        self.adapters.push(info);
        self.first_error.get_or_insert(error);
    }

    /// The fastest kind of adapter that can run the renderer, and is not one of these.
    pub(super) fn best_other(
        &self,
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface>,
    ) -> Option<wgpu::Adapter> {
        let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        adapters.retain(|adapter| {
            !self.adapters.contains(&adapter.get_info())
                && adapter.get_downlevel_capabilities().flags.contains(NEEDS)
                && surface.is_none_or(|surface| adapter.is_surface_supported(surface))
        });
        adapters
            .into_iter()
            .min_by_key(|adapter| match adapter.get_info().device_type {
                DeviceType::DiscreteGpu => 0,
                DeviceType::IntegratedGpu => 1,
                DeviceType::Other => 2,
                DeviceType::VirtualGpu => 3,
                DeviceType::Cpu => 4,
            })
    }

    /// The failure of the best adapter, which is the one worth mending.
    pub(super) fn take_first_error(&mut self) -> Option<anyhow::Error> {
        self.first_error.take()
    }
}
