//! The figures of the connection and of the frame, on request.

use egui::{Align2, Context, vec2};

use super::{
    Hud,
    style::{FADED, INK, MARGIN, notice, text},
};
use crate::render::{DynamicQuality, GpuFrameStats, TIMED_PASS_NAMES};

/// Clear of the clock.
const TOP: f32 = MARGIN + 66.0;

#[derive(Clone, Copy)]
pub(crate) struct FrameStats {
    /// From one frame to the next.
    pub frame_ms: f64,
    pub effort: DynamicQuality,
    pub reading: Option<GpuFrameStats>,
}

type Row = (&'static str, String);

pub(super) fn show(context: &Context, hud: &Hud) {
    let Some((delay, corrections)) = hud.figures else {
        return;
    };
    let groups = [
        link_rows(hud, delay, corrections),
        hud.frame_figures.map(frame_rows).unwrap_or_default(),
    ];
    notice(
        context,
        "figures",
        Align2::RIGHT_TOP,
        vec2(-MARGIN, TOP),
        |ui| {
            egui::Grid::new("rows")
                .min_row_height(0.0)
                .spacing([12.0, 2.0])
                .show(ui, |ui| {
                    for (name, value) in groups.join(&("", String::new())) {
                        ui.label(text(name, 15.0, FADED));
                        ui.label(text(value, 15.0, INK));
                        ui.end_row();
                    }
                });
        },
    );
}

fn link_rows(hud: &Hud, delay: f64, corrections: u64) -> Vec<Row> {
    let [down, up] = [0, 1].map(|way| {
        let (bytes, loss) = (hud.health.bytes_per_second[way], hud.health.loss[way]);
        format!("{:.1} kB/s, {:.1}% lost", bytes / 1000.0, 100.0 * loss)
    });
    vec![
        (
            "Round trip",
            format!("{} ms", hud.health.round_trip.as_millis()),
        ),
        ("Down", down),
        ("Up", up),
        ("Others shown", format!("{:.0} ms late", 1000.0 * delay)),
        ("Corrections", corrections.to_string()),
    ]
}

fn frame_rows(
    FrameStats {
        frame_ms,
        effort,
        reading,
    }: FrameStats,
) -> Vec<Row> {
    let mut rows = vec![
        (
            "Frame",
            format!("{frame_ms:.1} ms, {:.0} a second", 1000.0 / frame_ms),
        ),
        (
            "Scale, grass",
            format!(
                "{}%, {:.0}%",
                effort.render_scale_percent,
                100.0 * effort.grass_share
            ),
        ),
    ];
    if let Some(GpuFrameStats {
        pass_ms: stage_ms,
        blades_drawn,
        triangles,
    }) = reading
    {
        let thousands = |count: u64| format!("{:.1} thousand", count as f64 / 1000.0);
        rows.extend([
            ("Blades", thousands(blades_drawn)),
            ("Triangles", thousands(triangles)),
        ]);
        let stages = TIMED_PASS_NAMES
            .into_iter()
            .zip(stage_ms.into_iter().flatten());
        rows.extend(stages.map(|(stage, ms)| (stage, format!("{ms:.2} ms"))));
    }
    rows
}
