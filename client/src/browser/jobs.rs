//! The Workers' end of the job pool.

use korok_shared::protocol::codec;
use wasm_bindgen::prelude::*;

use crate::{
    journal::medals::MedalJob,
    platform::{Job, TileJob},
    render::{
        assets::{GlobalTexturesJob, ModelJob, PropAssetsJob},
        land::LandJob,
    },
};

/// Runs one job, and returns its output. Every kind of [`Job`] must be listed here.
#[wasm_bindgen(js_name = runJob)]
pub fn run_job(name: &str, input: &[u8]) -> Result<Vec<u8>, JsError> {
    let run = match name {
        GlobalTexturesJob::NAME => run_encoded::<GlobalTexturesJob>,
        LandJob::NAME => run_encoded::<LandJob>,
        MedalJob::NAME => run_encoded::<MedalJob>,
        ModelJob::NAME => run_encoded::<ModelJob>,
        PropAssetsJob::NAME => run_encoded::<PropAssetsJob>,
        TileJob::NAME => run_encoded::<TileJob>,
        _ => return Err(JsError::new(&format!("there is no job called {name}"))),
    };
    Ok(run(input))
}

fn run_encoded<J: Job>(input: &[u8]) -> Vec<u8> {
    codec::encode(&codec::decode_trusted::<J>(input).run())
}
