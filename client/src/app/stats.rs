//! Gathers the network's and the window's measurements for the stats panel.

use crate::{
    net::{DirectionStats, SharedSession},
    render::{DynamicQuality, GpuFrameStats, TIMED_PASS_NAMES},
    ui::{FrameStatsView, GpuStatsView, StatsView, TrafficView},
};

/// What the window has measured of recent frames.
#[derive(Clone, Copy)]
pub(crate) struct FrameStats {
    /// The time from one frame to the next.
    pub frame_ms: f64,
    /// The render scale and the share of grass that the frames were drawn with.
    pub quality: DynamicQuality,
    /// What the GPU did in the latest frame that was profiled.
    pub gpu: Option<GpuFrameStats>,
}

pub(super) fn stats_view(session: &SharedSession, frame_stats: Option<FrameStats>) -> StatsView {
    let net_stats = session.net_stats();
    let session = session.lock();
    // Some browsers keep the round trip from the page, and then the server's figure is shown.
    let round_trip = match session.net_routes().get(&session.player_id()) {
        Some(report) if net_stats.round_trip.is_zero() => {
            std::time::Duration::from_millis(report.round_trip_ms.into())
        }
        _ => net_stats.round_trip,
    };
    StatsView {
        round_trip,
        download: traffic_view(net_stats.down),
        upload: traffic_view(net_stats.up),
        interpolation_delay_seconds: session.interpolation_delay_seconds(),
        correction_count: session.correction_count(),
        frame: frame_stats.map(frame_view),
    }
}

fn traffic_view(stats: DirectionStats) -> TrafficView {
    TrafficView {
        bytes_per_second: stats.bytes_per_second,
        loss: stats.loss,
    }
}

fn frame_view(stats: FrameStats) -> FrameStatsView {
    FrameStatsView {
        frame_ms: stats.frame_ms,
        render_scale_percent: stats.quality.render_scale_percent,
        grass_share: stats.quality.grass_share,
        gpu: stats.gpu.map(gpu_view),
    }
}

fn gpu_view(stats: GpuFrameStats) -> GpuStatsView {
    let pass_ms = match stats.pass_ms {
        Some(durations) => TIMED_PASS_NAMES.into_iter().zip(durations).collect(),
        None => Vec::new(),
    };
    GpuStatsView {
        grass_blades: stats.blades_drawn,
        triangles: stats.triangles,
        pass_ms,
    }
}
