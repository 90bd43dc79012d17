//! The order of a frame's passes.

use super::{
    Renderer,
    post::{FARTHEST, depth_attachment},
    recorder::{Canvas, Pass, Recorder},
    views::CAMERA,
};

type Stage = (&'static str, fn(&Renderer, &mut Pass));

/// Opaque things go roughly from near to far, so that few pixels are shaded twice.
const WORLD: [Stage; 7] = [
    ("figures", |it, pass| it.figures.draw(pass, CAMERA)),
    ("grass", |it, pass| it.grass.draw(pass)),
    ("props", |it, pass| it.props.draw_near(pass)),
    ("ground", |it, pass| it.terrain.draw_ground(pass, CAMERA)),
    ("props", |it, pass| it.props.draw_far(pass)),
    ("sky", |it, pass| it.sky.draw(pass)),
    ("water", |it, pass| {
        it.terrain.draw_water(pass);
        it.motes.draw(pass);
    }),
];

impl Renderer {
    pub(super) fn record(
        &self,
        recorder: &mut Recorder,
        has_land: bool,
        output: &wgpu::TextureView,
    ) {
        if has_land {
            self.draw_shadows(recorder);
            self.place_grass(recorder);
            self.draw_world(recorder);
        }
        self.post.draw(recorder, &self.targets, output);
    }

    fn draw_shadows(&self, recorder: &mut Recorder) {
        let maps = self.shadows.layers.iter().zip(self.shadows.windows());
        for (view, (map, [corner, size])) in (CAMERA + 1..).zip(maps) {
            let depth = Some(depth_attachment(map, FARTHEST, wgpu::StoreOp::Store));
            recorder.render(
                "shadows",
                Canvas {
                    colour: None,
                    depth,
                },
                |pass| {
                    self.look_from(view, pass);
                    pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
                    self.figures.draw(pass, view);
                    self.props.cast_shadows(pass, view);
                    self.terrain.draw_ground(pass, view);
                },
            );
        }
    }

    fn place_grass(&self, recorder: &mut Recorder) {
        recorder.compute("grass", |pass| {
            pass.set_bind_group(0, &self.globals.group, &[]);
            pass.set_bind_group(1, &self.globals.view_groups[CAMERA], &[]);
            self.grass.place(pass);
        });
    }

    /// One pass, so that a tiled GPU never stores its depth or its samples. Such a GPU can time
    /// only whole passes, so a frame that is timed has one for each stage.
    fn draw_world(&self, recorder: &mut Recorder) {
        let passes = WORLD.chunks(if recorder.is_timed() { 1 } else { WORLD.len() });
        let last = passes.len() - 1;
        for (index, stages) in passes.enumerate() {
            recorder.render(
                stages[0].0,
                self.targets.canvas(index == 0, index == last),
                |pass| {
                    self.look_from(CAMERA, pass);
                    stages.iter().for_each(|(_, draw)| draw(self, pass));
                },
            );
        }
    }

    fn look_from(&self, view: usize, pass: &mut Pass) {
        pass.set_bind_group(0, &self.globals.group, &[]);
        pass.set_bind_group(1, &self.globals.view_groups[view], &[]);
    }
}
