//! Runs jobs on a pool of Workers, each of which has its own instance of this program.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
    time::Duration,
};

use glam::DVec2;
use js_sys::Uint8Array;
use korok_shared::{
    protocol::codec,
    world::{Seed, Tile, TileCoord, World},
};
use send_wrapper::SendWrapper;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::platform::types::Job;

#[wasm_bindgen(raw_module = "./workers.js")]
extern "C" {
    #[wasm_bindgen(js_name = runInWorker)]
    fn run_in_worker(name: &str, input: Vec<u8>) -> js_sys::Promise;
}

/// Sends a job to a Worker at once, and returns the future of its output.
pub(crate) fn run_job<J: Job>(job: J) -> impl Future<Output = J::Output> {
    let output = JsFuture::from(run_in_worker(J::NAME, codec::encode(&job)));
    async {
        let bytes = output
            .await
            .expect("the page reports a Worker that fails, and rejects nothing");
        codec::decode_trusted(&bytes.unchecked_into::<Uint8Array>().to_vec())
    }
}

/// Runs jobs in any order, and keeps their outputs until they are received.
pub(crate) struct JobQueue<J: Job> {
    outputs: Rc<RefCell<VecDeque<J::Output>>>,
}

impl<J: Job> JobQueue<J> {
    /// The caller keeps no more than `capacity` jobs whose outputs it has not received.
    pub(crate) fn new(capacity: usize) -> Self {
        Self {
            outputs: Rc::new(RefCell::new(VecDeque::with_capacity(capacity))),
        }
    }

    pub(crate) fn send(&self, job: J) {
        let output = run_job(job);
        let outputs = self.outputs.clone();
        spawn_local(async move {
            let output = output.await;
            outputs.borrow_mut().push_back(output);
        });
    }

    /// Returns the output of a finished job. A page cannot wait for one.
    pub(crate) fn receive(&self, _max_wait: Duration) -> Option<J::Output> {
        self.outputs.borrow_mut().pop_front()
    }
}

/// Generates one of the tiles that movement samples.
#[derive(Serialize, Deserialize)]
pub(crate) struct TileJob(Seed, TileCoord);

impl Job for TileJob {
    const NAME: &str = "tile";
    type Output = Tile;

    fn run(self) -> Tile {
        Tile::generate(World::new(&self.0).terrain(), self.1)
    }
}

/// Keeps a [`World`] loaded around some positions.
pub(crate) struct TileStreamer {
    world: World,
    is_busy: SendWrapper<Rc<Cell<bool>>>,
}

impl TileStreamer {
    pub(crate) fn new(world: World) -> Self {
        Self {
            world,
            is_busy: SendWrapper::new(Rc::default()),
        }
    }

    pub(crate) fn set_world(&mut self, world: World) {
        self.world = world;
    }

    /// Asks for the tiles around `positions`, unless an earlier request is still being met.
    ///
    /// A clearing takes less than a frame to find, so that is left until it is needed.
    pub(crate) fn request(&self, positions: Vec<DVec2>, _clearing_index: Option<u32>) {
        if self.is_busy.replace(true) {
            return;
        }
        let world = self.world.clone();
        let is_busy = Rc::clone(&self.is_busy);
        spawn_local(async move {
            world.unload_far_from(&positions);
            for coord in world.missing_tiles_around(&positions) {
                let tile = run_job(TileJob(world.seed().clone(), coord)).await;
                world.insert_tile(coord, tile);
            }
            is_busy.set(false);
        });
    }
}
