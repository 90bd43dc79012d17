//! The open graphics device, and thin helpers over wgpu that know nothing of the game's passes.
//!
//! Every helper takes a label, which wgpu's errors and GPU debuggers show.

mod adapters;
mod attachments;
pub(super) mod bindings;
mod buffers;
#[cfg(test)]
pub(super) mod layout_check;
mod mesh_pool;
mod offscreen;
mod readback;
mod recorder;
mod shader_module;
#[cfg(test)]
mod tests;
pub(super) mod textures;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
};

use anyhow::anyhow;
use korok_shared::protocol::sanitize_line;

pub(crate) use adapters::FailedAdapters;
pub(crate) use attachments::{
    Attachments, CLEAR_COLOUR, CLEAR_DEPTH, colour_attachment, depth_attachment,
};
pub(crate) use buffers::{InstanceBuffer, VertexInput};
pub(crate) use mesh_pool::{DrawBatch, MeshPool};
pub(crate) use offscreen::{OffscreenTarget, PendingPicture};
pub(crate) use recorder::{CountingPass, PassRecorder, TIMED_PASS_NAMES, TimedPass};
pub(crate) use shader_module::{ShaderModule, override_values};

use super::options::QualityLevel;
use crate::platform;

const NO_ADAPTER_MESSAGE: &str = if platform::IS_BROWSER {
    "The browser has no graphics adapter to give the game; restart the browser, and try again."
} else {
    "No usable graphics adapter was found; install your graphics driver (on Linux, \
     mesa-vulkan-drivers works with or without a GPU)."
};
const DEVICE_LOST_MESSAGE: &str = "the adapter stopped answering";

/// An adapter, with its open device and queue. Clones share the device.
#[derive(Clone)]
pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub queue: wgpu::Queue,
    /// The device is private, so that every object that the renderer creates is counted.
    device: wgpu::Device,
    objects_created: Arc<AtomicU64>,
    /// The first error that the device reported. Without a handler, wgpu would panic.
    first_error: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Opens the best adapter that has not failed.
    pub(crate) async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        failed: &mut FailedAdapters,
    ) -> anyhow::Result<Self> {
        while let Some(adapter) = failed.best_remaining(instance, surface).await {
            match Self::open_adapter(adapter.clone()).await {
                Ok(gpu) => return Ok(gpu),
                Err(error) => failed.add(&adapter, drawing_error(&error.to_string())),
            }
        }
        let first_error = failed.take_first_error();
        Err(first_error.unwrap_or_else(Self::no_adapter_error))
    }

    /// Does `work` without a window. If the adapter fails during it, it is done again on the next.
    ///
    /// The variable `WGPU_BACKEND` picks the back end.
    pub(crate) fn run_headless(
        mut work: impl FnMut(&Self) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let instance = create_instance(wgpu::InstanceDescriptor::new_without_display_handle());
        let mut failed = FailedAdapters::default();
        loop {
            let gpu = pollster::block_on(Self::open(&instance, None, &mut failed))?;
            match work(&gpu) {
                Err(error) if gpu.check_device().is_err() => failed.add(&gpu.adapter, error),
                result => return result,
            }
        }
    }

    async fn open_adapter(adapter: wgpu::Adapter) -> Result<Self, wgpu::RequestDeviceError> {
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("korok device"),
            required_limits: adapter.limits(),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            // Nothing is allocated in play, so there is no speed to buy with spare memory.
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await?;

        let first_error = Arc::new(OnceLock::new());
        let on_error = first_error.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| sanitize_line(&error.to_string()));
        }));
        let on_lost = first_error.clone();
        device.set_device_lost_callback(move |_, _| {
            on_lost.get_or_init(|| DEVICE_LOST_MESSAGE.into());
        });

        Ok(Self {
            adapter,
            queue,
            device,
            objects_created: Arc::default(),
            first_error,
        })
    }

    /// Returns the device, to create one object with. A steady frame should have no need of it.
    pub(crate) fn counted_device(&self) -> &wgpu::Device {
        self.objects_created.fetch_add(1, Ordering::Relaxed);
        &self.device
    }

    /// Returns how many times [`Self::counted_device`] has been called.
    pub(crate) fn objects_created(&self) -> u64 {
        self.objects_created.load(Ordering::Relaxed)
    }

    /// Creates an encoder for what the window draws itself, such as the interface.
    pub(crate) fn create_window_encoder(&self) -> wgpu::CommandEncoder {
        self.create_encoder("window")
    }

    /// Creates an encoder. It is not counted, because every frame needs a new one.
    fn create_encoder(&self, label: &str) -> wgpu::CommandEncoder {
        let descriptor = wgpu::CommandEncoderDescriptor { label: Some(label) };
        self.device.create_command_encoder(&descriptor)
    }

    /// Whether the adapter is the CPU.
    pub(crate) fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Waits for all the work that has been submitted.
    pub(crate) fn wait_until_idle(&self) {
        // wgpu panics here if the system has reset the adapter, as it does after a very long frame.
        let wait = AssertUnwindSafe(|| self.device.poll(wgpu::PollType::wait_indefinitely()));
        if catch_unwind(wait).is_err() {
            self.first_error.get_or_init(|| DEVICE_LOST_MESSAGE.into());
        }
    }

    /// Fails if the device has reported an error, or has been lost.
    pub(crate) fn check_device(&self) -> anyhow::Result<()> {
        match self.first_error.get() {
            Some(cause) => Err(drawing_error(cause)),
            None => Ok(()),
        }
    }

    /// Whether the system has taken the device away, so that a new one may well work.
    pub(crate) fn is_lost(&self) -> bool {
        self.first_error
            .get()
            .is_some_and(|cause| cause == DEVICE_LOST_MESSAGE)
    }

    pub(crate) fn no_adapter_error() -> anyhow::Error {
        anyhow!(NO_ADAPTER_MESSAGE)
    }

    /// Describes the adapter and its back end, for a person to read.
    pub(crate) fn adapter_description(&self) -> String {
        let info = self.adapter.get_info();
        let suffix = if self.is_software() {
            ", in software"
        } else {
            ""
        };
        format!("{} on {:?}{suffix}", info.name, info.backend)
    }

    /// Returns the longest side that a texture can have, in texels.
    pub(crate) fn max_texture_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Returns the preset that an adapter of this kind should manage.
    pub(crate) fn default_quality(&self) -> QualityLevel {
        match self.adapter.get_info().device_type {
            wgpu::DeviceType::DiscreteGpu => QualityLevel::High,
            wgpu::DeviceType::Cpu => QualityLevel::Low,
            _ => QualityLevel::Medium,
        }
    }
}

/// Creates an instance without the validation layers, which are slow and seldom installed.
pub(crate) fn create_instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    let descriptor = wgpu::InstanceDescriptor {
        flags: wgpu::InstanceFlags::empty(),
        ..descriptor
    };
    wgpu::Instance::new(descriptor.with_env())
}

fn drawing_error(cause: &str) -> anyhow::Error {
    let remedy = if platform::IS_BROWSER {
        "update the browser and the graphics driver, and reload the page"
    } else {
        "update the driver, or try --quality low"
    };
    anyhow!("Drawing failed ({cause}); {remedy}.")
}
