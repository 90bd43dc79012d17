//! Finds a graphics adapter, and opens it.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
};

use anyhow::anyhow;

use super::{FailedAdapters, Quality};

const NO_ADAPTER: &str = "No usable graphics adapter was found; install your graphics driver \
                          (on Linux, mesa-vulkan-drivers works with or without a GPU).";
const LOST: &str = "the adapter stopped answering";

/// An open adapter.
#[derive(Clone)]
pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub queue: wgpu::Queue,
    /// Private, so that what the renderer makes is counted.
    device: wgpu::Device,
    objects_created: Arc<AtomicU64>,
    /// The first error that the device reported. Left to itself, wgpu would panic.
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Does `work` without a window. If the adapter fails during it, it is done again on the next.
    /// `WGPU_BACKEND` picks the back end.
    pub(crate) fn run_headless(
        mut work: impl FnMut(&Self) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let instance = create_instance(wgpu::InstanceDescriptor::new_without_display_handle());
        let mut failed = FailedAdapters::default();
        loop {
            let gpu = Self::open(&instance, None, &mut failed)?;
            match work(&gpu) {
                Err(error) if gpu.check_device().is_err() => failed.add(&gpu.adapter, error),
                done => return done,
            }
        }
    }

    /// Opens the best adapter that has not failed.
    pub(crate) fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface>,
        failed: &mut FailedAdapters,
    ) -> anyhow::Result<Self> {
        while let Some(adapter) = failed.best_other(instance, surface) {
            match Self::open_adapter(adapter.clone()) {
                Ok(gpu) => return Ok(gpu),
                Err(error) => failed.add(&adapter, drawing_failed(&error.to_string())),
            }
        }
        Err(failed
            .take_first_error()
            .unwrap_or_else(Self::no_adapter_error))
    }

    fn open_adapter(adapter: wgpu::Adapter) -> Result<Self, wgpu::RequestDeviceError> {
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            // Nothing is allocated in play, so there is no speed to buy with spare memory.
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
        let failure = Arc::new(OnceLock::new());
        let first = failure.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            first.get_or_init(|| korok_shared::protocol::sanitize_line(&error.to_string()));
        }));
        let lost = failure.clone();
        device.set_device_lost_callback(move |_, _| _ = lost.set(LOST.into()));
        Ok(Self {
            adapter,
            device,
            queue,
            objects_created: Arc::default(),
            failure,
        })
    }

    /// The device, to make one thing with. A steady frame should have no need of it.
    pub(crate) fn counted_device(&self) -> &wgpu::Device {
        self.objects_created.fetch_add(1, Ordering::Relaxed);
        &self.device
    }

    pub(crate) fn objects_created(&self) -> u64 {
        self.objects_created.load(Ordering::Relaxed)
    }

    pub(crate) fn create_window_encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Waits for all the work that has been submitted.
    pub(crate) fn wait_until_idle(&self) {
        // wgpu panics here if the system has reset the adapter, as it does after a very long frame.
        let wait = AssertUnwindSafe(|| self.device.poll(wgpu::PollType::wait_indefinitely()));
        if catch_unwind(wait).is_err() {
            self.failure.get_or_init(|| LOST.into());
        }
    }

    pub(crate) fn adapter_description(&self) -> String {
        let info = self.adapter.get_info();
        let kind = if info.device_type == wgpu::DeviceType::Cpu {
            ", in software"
        } else {
            ""
        };
        format!("{} on {:?}{kind}", info.name, info.backend)
    }

    /// The longest side that a texture can have.
    pub(crate) fn max_texture_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(crate) fn no_adapter_error() -> anyhow::Error {
        anyhow!(NO_ADAPTER)
    }

    /// Fails if the device has.
    pub(crate) fn check_device(&self) -> anyhow::Result<()> {
        self.failure
            .get()
            .map_or(Ok(()), |cause| Err(drawing_failed(cause)))
    }

    /// The preset that an adapter of this kind should manage.
    pub(crate) fn default_quality(&self) -> Quality {
        match self.adapter.get_info().device_type {
            wgpu::DeviceType::DiscreteGpu => Quality::High,
            wgpu::DeviceType::Cpu => Quality::Low,
            _ => Quality::Medium,
        }
    }
}

fn drawing_failed(cause: &str) -> anyhow::Error {
    anyhow!("Drawing failed ({cause}); update the driver, or try --quality low.")
}

/// An instance without the validation layers, which are slow and seldom installed.
pub(crate) fn create_instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    let flags = wgpu::InstanceFlags::empty();
    wgpu::Instance::new(
        wgpu::InstanceDescriptor {
            flags,
            ..descriptor
        }
        .with_env(),
    )
}

/// Mesa gives two adapters without a GPU: one on Vulkan, and one on GL.
#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    fn break_device(gpu: &Gpu) {
        let source = wgpu::ShaderSource::Wgsl("not a shader".into());
        drop(
            gpu.counted_device()
                .create_shader_module(wgpu::ShaderModuleDescriptor {
                    label: None,
                    source,
                }),
        );
    }

    #[test]
    fn work_that_an_adapter_fails_at_is_done_on_the_next_and_no_other_failure_is_retried() {
        let mut adapters = Vec::new();
        let result = Gpu::run_headless(|gpu| {
            adapters.push(gpu.adapter_description());
            if adapters.len() == 1 {
                break_device(gpu);
            }
            gpu.check_device()?;
            anyhow::bail!("the disk is full")
        });
        assert_eq!(result.unwrap_err().to_string(), "the disk is full");
        assert!(
            adapters.len() == 2 && adapters[0] != adapters[1],
            "{adapters:?}"
        );

        let result = Gpu::run_headless(|gpu| {
            break_device(gpu);
            gpu.check_device()
        });
        assert!(
            result
                .unwrap_err()
                .to_string()
                .starts_with("Drawing failed")
        );
    }
}
