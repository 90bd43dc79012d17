//! Tests of falling back to another adapter.
//!
//! They need Mesa, which gives two adapters without a GPU: one on Vulkan, and one on GL.

#![cfg(target_os = "linux")]

use super::Gpu;

fn break_device(gpu: &Gpu) {
    let descriptor = wgpu::ShaderModuleDescriptor {
        label: Some("invalid shader"),
        source: wgpu::ShaderSource::Wgsl("not a shader".into()),
    };
    drop(gpu.counted_device().create_shader_module(descriptor));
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
    assert_eq!(adapters.len(), 2, "{adapters:?}");
    assert_ne!(adapters[0], adapters[1]);

    let result = Gpu::run_headless(|gpu| {
        break_device(gpu);
        gpu.check_device()
    });
    let message = result.unwrap_err().to_string();
    assert!(message.starts_with("Drawing failed"), "{message}");
}
