//! Chooses a graphics adapter, and another when that one fails.
//!
//! One GPU is listed once for each back end. A driver that fails on DX12 may work on Vulkan or GL.

use wgpu::{DeviceType, DownlevelFlags};

const REQUIRED_CAPABILITIES: DownlevelFlags = DownlevelFlags::COMPUTE_SHADERS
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

    /// Returns the fastest kind of adapter that can run the renderer, and has not failed.
    pub(super) async fn best_remaining(
        &self,
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Option<wgpu::Adapter> {
        let is_usable = |adapter: &wgpu::Adapter| {
            let capabilities = adapter.get_downlevel_capabilities().flags;
            !self.adapters.contains(&adapter.get_info())
                && capabilities.contains(REQUIRED_CAPABILITIES)
                && surface.is_none_or(|surface| adapter.is_surface_supported(surface))
        };
        instance
            .enumerate_adapters(wgpu::Backends::all())
            .await
            .into_iter()
            .filter(is_usable)
            .min_by_key(|adapter| speed_rank(adapter.get_info().device_type))
    }

    /// Takes the error of the best adapter, which is the one worth fixing.
    pub(super) fn take_first_error(&mut self) -> Option<anyhow::Error> {
        self.first_error.take()
    }
}

/// Ranks the kinds of adapter, with the fastest lowest.
fn speed_rank(device_type: DeviceType) -> u8 {
    match device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::Other => 2,
        DeviceType::VirtualGpu => 3,
        DeviceType::Cpu => 4,
    }
}
