//! `korok shot`: a picture of a world, with no window and no server.

mod acts;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::anyhow;
use clap::{Args, value_parser};
use glam::{DVec2, Vec3Swizzles};
use korok_server::Config;
use korok_shared::world::{Seed, World};

use crate::{
    render::{DynamicQuality, Gpu, GraphicsOptions, OffscreenTarget, Quality, Renderer},
    scene::{FrameTime, Scene},
    viewpoints::{self, StagedScene, ViewName},
};
use acts::Act;

/// How far from the origin a picture may be taken, in metres.
const MAX_METRES: f64 = 1e8;
/// Between the frames of a run.
const FRAME_SECONDS: f64 = 1.0 / 30.0;

#[derive(Args)]
#[group(id = "shot")]
#[command(about = None, long_about = None)]
pub(crate) struct Options {
    /// Any number or text
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Seed,
    /// Where to save the picture
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
    /// What to find in the world and show; meadow if neither this nor --at is given
    #[arg(long, value_name = "NAME", ignore_case = true)]
    view: Option<ViewName>,
    /// Where to stand or, with --view, to start looking, in metres
    #[arg(long, value_name = "X,Z", allow_hyphen_values = true, value_parser = parse_place)]
    at: Option<DVec2>,
    /// The hour of day, from 0 to 24; one that suits the view if not given
    #[arg(long, value_name = "H", value_parser = Config::parse_hour)]
    hour: Option<f64>,
    /// What the hunter or the koroks of those views are doing
    #[arg(long, value_name = "NAME", ignore_case = true)]
    act: Option<Act>,
    /// Save N frames at 30 a second, as FILE-000.png and onward; with no --act, the camera runs
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    frames: Option<u16>,
}

fn parse_place(text: &str) -> Result<DVec2, String> {
    let metres = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|it: &f64| it.abs() <= MAX_METRES)
    };
    let place = text
        .split_once(',')
        .and_then(|(x, z)| Some(DVec2::new(metres(x)?, metres(z)?)));
    place.ok_or(format!(
        "give two numbers within {MAX_METRES} of zero, such as 120,-45.5"
    ))
}

pub(crate) fn run(options: &Options, graphics: &GraphicsOptions) -> anyhow::Result<()> {
    Gpu::run_headless(|gpu| shoot(gpu, options, graphics))
}

fn shoot(gpu: &Gpu, options: &Options, graphics: &GraphicsOptions) -> anyhow::Result<()> {
    let capture = OffscreenTarget::new(gpu, graphics.size, OffscreenTarget::FORMAT)?;
    let world = World::new(&options.seed);
    let StagedScene {
        mut camera,
        contents: mut cast,
    } = match (options.view, options.at) {
        (None, Some(at)) => viewpoints::stand_at(at, options.hour, &world),
        (view, at) => viewpoints::find(
            view.unwrap_or_default(),
            at.unwrap_or_default(),
            options.hour,
            &world,
        ),
    };
    let began = viewpoints::clear_moment(&camera, cast.hour);
    let mut scene = Scene::new(world.clone());
    let mut renderer = Renderer::new(
        gpu,
        world.clone(),
        graphics,
        Quality::Medium,
        OffscreenTarget::FORMAT,
        &drop,
    );

    options.act.inspect(|act| act.direct(&mut cast));
    // Long after the frame before it, so that every blend settles.
    scene.build_frame(
        &cast,
        camera,
        FrameTime {
            now_seconds: began - 10.0,
            delta_seconds: 10.0,
        },
    );
    if let (Some(Act::Cheer), Some((hunter, ..))) = (options.act, cast.hunters.first()) {
        scene.cheer_until(*hunter, f64::MAX);
    }

    for index in 0..options.frames.unwrap_or(1) {
        let elapsed = if index == 0 { 10.0 } else { FRAME_SECONDS };
        let time = FrameTime {
            now_seconds: began + f64::from(index) * FRAME_SECONDS,
            delta_seconds: elapsed,
        };
        renderer.load_land_blocking(&camera);
        renderer.render(
            &scene.build_frame(&cast, camera, time),
            &capture.view(),
            DynamicQuality::FULL,
        );
        let path = if options.frames.is_some() {
            numbered(&options.out, index)
        } else {
            options.out.clone()
        };
        save(&path, &capture.read_png(gpu)?)?;

        if options.act.is_none() {
            camera = viewpoints::run_on(camera, FRAME_SECONDS, &world);
            world.unload_far_from(&[camera.position.xz()]);
        }
    }
    Ok(())
}

fn numbered(path: &Path, index: u16) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().display();
    path.with_file_name(format!("{stem}-{index:03}.png"))
}

fn save(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    fs::write(path, bytes).map_err(|error| {
        anyhow!(
            "Could not save {} ({error}); give --out a file in a folder that exists.",
            path.display()
        )
    })
}
