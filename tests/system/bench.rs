//! What `korok bench` counts. What it times is for people to read, and is not judged here.

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{program, succeeds};

fn bench(backend: &str, options: &str) -> Value {
    let home = TempDir::new().unwrap();
    let words = format!("korok bench --size 320x180 --frames 2 --json {options}");
    let said = succeeds(program(&words, home.path()).env("WGPU_BACKEND", backend));
    serde_json::from_str(&said).unwrap()
}

fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("{value} is not a number"))
}

#[test]
fn it_reports_every_key_and_a_steady_frame_makes_nothing() {
    for backend in ["vulkan", "gl"] {
        let report = bench(backend, "");
        assert!(
            report["adapter"]
                .as_str()
                .unwrap()
                .to_lowercase()
                .contains(backend)
        );
        assert!(number(&report["frame_ms"]["median"]) <= number(&report["frame_ms"]["p99"]));
        assert!(number(&report["passes_ms"]["grass"]) > 0.0);
        assert_eq!(report["blades_in_field"], 2_700_000);
        assert!(
            (2e4..8e4).contains(&number(&report["blades_drawn"])),
            "{report}"
        );
        assert!(number(&report["triangles"]) > number(&report["blades_drawn"]));
        assert_eq!(report["made_in_steady_frames"], 0);
    }
}

#[test]
fn the_baseline_draws_the_whole_field_and_off_draws_none_of_it() {
    let drawn = |options: &str| number(&bench("vulkan", options)["blades_drawn"]);
    assert!((drawn("--blades 200000 --grass all") / 200_000.0 - 1.0).abs() < 0.05);
    assert_eq!(drawn("--grass off"), 0.0);
    // So sparse a field is not thinned, and about a quarter of it is in view.
    assert!((0.15..0.35).contains(&(drawn("--blades 1000") / 1000.0)));
}

#[test]
fn culled_grass_looks_like_the_baseline_and_no_grass_does_not() {
    let report = bench("vulkan", "--compare");
    let ratio = |measure: &str| {
        let rows = report["compare"].as_array().unwrap();
        number(&rows.iter().find(|row| row["measure"] == measure).unwrap()["ratio"])
    };
    assert!(
        (0.9..1.1).contains(&ratio("near grass cover: this / baseline")),
        "{report}"
    );
    assert_eq!(ratio("near grass cover: off / baseline"), 0.0);
    assert!(
        (0.001..0.03).contains(&ratio("mean difference at 160x90")),
        "{report}"
    );
}
