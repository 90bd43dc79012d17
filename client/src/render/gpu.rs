//! Finds a graphics adapter, and opens it.

use std::sync::{Arc, OnceLock};

use anyhow::anyhow;

use super::Quality;

const NO_ADAPTER: &str = "No usable graphics adapter was found; install your graphics driver \
                          (on Linux, mesa-vulkan-drivers works with or without a GPU).";

/// An open adapter.
#[derive(Clone)]
pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The first error that the device reported. Left to itself, wgpu would panic.
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    /// An adapter for drawing without a window. `WGPU_BACKEND` picks the back end.
    pub(crate) fn headless() -> anyhow::Result<Self> {
        Self::open(&instance(wgpu::InstanceDescriptor::new_without_display_handle()), None)
    }

    pub(crate) fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface>,
    ) -> anyhow::Result<Self> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: surface,
            ..Default::default()
        };
        let needs = wgpu::DownlevelFlags::COMPUTE_SHADERS
            | wgpu::DownlevelFlags::INDIRECT_EXECUTION
            | wgpu::DownlevelFlags::VERTEX_STORAGE;
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .ok()
            .filter(|adapter| adapter.get_downlevel_capabilities().flags.contains(needs))
            .ok_or_else(Self::missing)?;

        let descriptor =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(|_| Self::missing())?;
        let failure = Arc::new(OnceLock::new());
        let first = failure.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            first.get_or_init(|| korok_shared::protocol::printable(&error.to_string()));
        }));
        Ok(Self { adapter, device, queue, failure })
    }

    pub(crate) fn missing() -> anyhow::Error {
        anyhow!(NO_ADAPTER)
    }

    /// Fails if the device has.
    pub(crate) fn check(&self) -> anyhow::Result<()> {
        self.failure.get().map_or(Ok(()), |cause| {
            Err(anyhow!("Drawing failed ({cause}); update the driver, or try --quality low."))
        })
    }

    /// The preset that an adapter of this kind should manage.
    pub(crate) fn fitting_quality(&self) -> Quality {
        match self.adapter.get_info().device_type {
            wgpu::DeviceType::DiscreteGpu => Quality::High,
            wgpu::DeviceType::Cpu => Quality::Low,
            _ => Quality::Medium,
        }
    }
}

/// An instance without the validation layers, which are slow and seldom installed.
pub(crate) fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    let flags = wgpu::InstanceFlags::empty();
    wgpu::Instance::new(wgpu::InstanceDescriptor { flags, ..descriptor }.with_env())
}
