//! The panel of network and frame stats, which the player can turn on.

use egui::{Align2, Context, Ui, Vec2, vec2};

use crate::ui::{
    theme::{FADED, INK, MARGIN, text},
    view::{FrameStatsView, GpuStatsView, StatsView, TrafficView},
    widgets::foreground_panel,
};

/// The panel's offset from the top right corner, which keeps it clear of the clock.
const OFFSET: Vec2 = vec2(-MARGIN, MARGIN + 66.0);

pub(super) fn draw(context: &Context, stats: &StatsView) {
    foreground_panel(context, "stats", Align2::RIGHT_TOP, OFFSET, |ui| {
        let grid = egui::Grid::new("rows")
            .min_row_height(0.0)
            .spacing([12.0, 2.0]);
        grid.show(ui, |ui| {
            draw_network_rows(ui, stats);
            draw_row(ui, "", "");
            if let Some(frame) = &stats.frame {
                draw_frame_rows(ui, frame);
            }
        });
    });
}

fn draw_network_rows(ui: &mut Ui, stats: &StatsView) {
    let round_trip_ms = stats.round_trip.as_millis();
    let delay_ms = 1000.0 * stats.interpolation_delay_seconds;
    draw_row(ui, "Round trip", format!("{round_trip_ms} ms"));
    draw_row(ui, "Down", describe_traffic(&stats.download));
    draw_row(ui, "Up", describe_traffic(&stats.upload));
    draw_row(ui, "Others shown", format!("{delay_ms:.0} ms late"));
    draw_row(ui, "Corrections", stats.correction_count);
}

fn describe_traffic(traffic: &TrafficView) -> String {
    let kilobytes_per_second = traffic.bytes_per_second / 1000.0;
    let loss_percent = 100.0 * traffic.loss;
    format!("{kilobytes_per_second:.1} kB/s, {loss_percent:.1}% lost")
}

fn draw_frame_rows(ui: &mut Ui, frame: &FrameStatsView) {
    let frame_ms = frame.frame_ms;
    let rate = 1000.0 / frame_ms;
    draw_row(ui, "Frame", format!("{frame_ms:.1} ms, {rate:.0} a second"));
    let scale = frame.render_scale_percent;
    let grass = 100.0 * frame.grass_share;
    draw_row(ui, "Scale, grass", format!("{scale}%, {grass:.0}%"));
    if let Some(gpu) = &frame.gpu {
        draw_gpu_rows(ui, gpu);
    }
}

fn draw_gpu_rows(ui: &mut Ui, gpu: &GpuStatsView) {
    let thousands = |count: u64| format!("{:.1} thousand", count as f64 / 1000.0);
    draw_row(ui, "Blades", thousands(gpu.grass_blades));
    draw_row(ui, "Triangles", thousands(gpu.triangles));
    for (pass, ms) in &gpu.pass_ms {
        draw_row(ui, pass, format!("{ms:.2} ms"));
    }
}

fn draw_row(ui: &mut Ui, label: &str, value: impl ToString) {
    ui.label(text(label, 15.0, FADED));
    ui.label(text(value, 15.0, INK));
    ui.end_row();
}
