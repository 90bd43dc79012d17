//! The counts that `korok bench` reports. Its timings are for people to read, and are not judged.

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{expect_success, program};

fn run_bench(backend: &str, options: &str) -> Value {
    let home = TempDir::new().unwrap();
    let command_line = format!("korok bench --size 320x180 --frames 2 --json {options}");
    let stdout = expect_success(program(&command_line, home.path()).env("WGPU_BACKEND", backend));
    serde_json::from_str(&stdout).unwrap()
}

fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("{value} is not a number"))
}

#[test]
fn the_report_has_every_key_and_steady_frames_create_no_gpu_objects() {
    for backend in ["vulkan", "gl"] {
        let report = run_bench(backend, "");

        let adapter = report["adapter"].as_str().unwrap();
        assert!(adapter.to_lowercase().contains(backend), "{adapter}");
        assert!(number(&report["frame_ms"]["median"]) <= number(&report["frame_ms"]["p99"]));
        assert!(number(&report["passes_ms"]["grass"]) > 0.0);
        assert_eq!(report["blades_in_field"], 2_700_000);
        let blades_drawn = number(&report["blades_drawn"]);
        assert!((2e4..8e4).contains(&blades_drawn), "{report}");
        assert!(number(&report["triangles"]) > blades_drawn);
        assert_eq!(report["made_in_steady_frames"], 0);
    }
}

#[test]
fn the_baseline_draws_the_whole_field_and_off_draws_none_of_it() {
    let blades_drawn = |options: &str| number(&run_bench("vulkan", options)["blades_drawn"]);
    assert!((blades_drawn("--blades 200000 --grass all") / 200_000.0 - 1.0).abs() < 0.05);
    assert_eq!(blades_drawn("--grass off"), 0.0);
    // So sparse a field is not thinned, and about a quarter of it is in view.
    assert!((0.15..0.35).contains(&(blades_drawn("--blades 1000") / 1000.0)));
}

#[test]
fn culled_grass_looks_like_the_baseline_and_no_grass_does_not() {
    let report = run_bench("vulkan", "--compare");
    let rows = report["compare"].as_array().unwrap();
    let ratio = |measure: &str| {
        let row = rows.iter().find(|row| row["measure"] == measure).unwrap();
        number(&row["ratio"])
    };

    let cover = ratio("near grass cover: this / baseline");
    assert!((0.9..1.1).contains(&cover), "{report}");
    assert_eq!(ratio("near grass cover: off / baseline"), 0.0);
    let difference = ratio("mean difference at 160x90");
    assert!((0.001..0.03).contains(&difference), "{report}");
}
