//! `korok shot`: renders a picture of a world to a file, with no window and no server.

mod act;

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use clap::{Args, value_parser};
use glam::{DVec2, Vec3Swizzles};
use korok_server::Config;
use korok_shared::world::{Seed, World};

use super::climate::ClimateOptions;
use crate::{
    frame::FrameTime,
    platform,
    render::{DynamicQuality, Gpu, GraphicsOptions, OffscreenTarget, Renderer},
    scene::Scene,
    viewpoints::{self, StagedScene, ViewName},
};
use act::CharacterAction;

/// How far from the origin a picture may be taken.
const MAX_COORDINATE_METRES: f64 = 1e8;
/// The time between the frames that `--frames` saves.
const FRAME_SECONDS: f64 = 1.0 / 30.0;
/// A time step that is long enough for every blend and turn to settle.
const SETTLE_SECONDS: f64 = 10.0;

#[derive(Args)]
#[group(id = "shot")]
#[command(about = None, long_about = None)]
#[allow(
    clippy::doc_paragraphs_missing_punctuation,
    reason = "these comments are the text of --help"
)]
pub(crate) struct ShotOptions {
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
    #[arg(long, value_name = "X,Z", allow_hyphen_values = true, value_parser = parse_position)]
    at: Option<DVec2>,
    /// The hour of day, from 0 to 24; one that suits the view if not given
    #[arg(long, value_name = "H", value_parser = Config::parse_hour)]
    hour: Option<f64>,
    #[command(flatten)]
    climate: ClimateOptions,
    /// What the hunter or the koroks of those views are doing
    #[arg(long, value_name = "NAME", ignore_case = true)]
    act: Option<CharacterAction>,
    /// Save N frames at 30 a second, as FILE-000.png and onward; with no --act, the camera runs
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    frames: Option<u16>,
}

pub(crate) fn run(options: &ShotOptions, graphics: &GraphicsOptions) -> anyhow::Result<()> {
    Gpu::run_headless(|gpu| render_to_files(gpu, options, graphics))
}

fn render_to_files(
    gpu: &Gpu,
    options: &ShotOptions,
    graphics: &GraphicsOptions,
) -> anyhow::Result<()> {
    let target = OffscreenTarget::new(gpu, graphics.size, OffscreenTarget::FORMAT)?;
    let world = World::new(&options.seed);
    let staged = options.stage(&world);
    let start_seconds = viewpoints::first_clear_sky_seconds(&staged.camera, staged.contents.hour);
    let mut renderer = Renderer::headless(gpu, &world, graphics);
    let mut scene = settled_scene(&world, &staged, options.act, start_seconds);

    let mut camera = staged.camera;
    for index in 0..options.frames.unwrap_or(1) {
        let time = FrameTime {
            now_seconds: start_seconds + f64::from(index) * FRAME_SECONDS,
            delta_seconds: if index == 0 {
                SETTLE_SECONDS
            } else {
                FRAME_SECONDS
            },
        };
        renderer.load_land_blocking(&camera);
        let frame = scene.build_frame(&staged.contents, camera, time);
        renderer.render(&frame, &target.view(), DynamicQuality::FULL);
        save_png(&options.output_path(index), &target.read_png(gpu)?)?;

        if options.act.is_none() {
            camera = viewpoints::run_forward(camera, FRAME_SECONDS, &world);
            world.unload_far_from(&[camera.position.xz()]);
        }
    }
    Ok(())
}

impl ShotOptions {
    /// Finds the view that was asked for, and sets its characters to the act.
    fn stage(&self, world: &World) -> StagedScene {
        let mut staged = match (self.view, self.at) {
            (None, Some(position)) => viewpoints::stand_at(position, self.hour, world),
            (view, start) => viewpoints::find(
                view.unwrap_or_default(),
                start.unwrap_or_default(),
                self.hour,
                world,
            ),
        };
        self.climate.apply(&mut staged.contents);
        if let Some(act) = self.act {
            act.apply(&mut staged.contents);
        }
        staged
    }

    /// The file for one frame. Its name is numbered if `--frames` was given.
    fn output_path(&self, frame_index: u16) -> PathBuf {
        if self.frames.is_none() {
            return self.out.clone();
        }
        let stem = self.out.file_stem().unwrap_or_default().display();
        self.out
            .with_file_name(format!("{stem}-{frame_index:03}.png"))
    }
}

/// A scene that has had one long frame before `start_seconds`, so that its animations have settled.
fn settled_scene(
    world: &World,
    staged: &StagedScene,
    act: Option<CharacterAction>,
    start_seconds: f64,
) -> Scene {
    let mut scene = Scene::new(world.clone());
    let time = FrameTime {
        now_seconds: start_seconds - SETTLE_SECONDS,
        delta_seconds: SETTLE_SECONDS,
    };
    scene.build_frame(&staged.contents, staged.camera, time);
    if act == Some(CharacterAction::Cheer)
        && let Some(hunter) = staged.contents.hunters.first()
    {
        scene.cheer_until(hunter.id, f64::MAX);
    }
    scene
}

fn parse_position(text: &str) -> Result<DVec2, String> {
    let coordinate = |text: &str| {
        let metres: f64 = text.trim().parse().ok()?;
        (metres.abs() <= MAX_COORDINATE_METRES).then_some(metres)
    };
    if let Some((x, z)) = text.split_once(',')
        && let Some(x) = coordinate(x)
        && let Some(z) = coordinate(z)
    {
        return Ok(DVec2::new(x, z));
    }
    Err(format!(
        "give two numbers within {MAX_COORDINATE_METRES} of zero, such as 120,-45.5"
    ))
}

fn save_png(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    platform::write_file(path, bytes).map_err(|error| {
        anyhow!(
            "Could not save {} ({error}); give --out a file in a folder that exists.",
            path.display()
        )
    })
}
