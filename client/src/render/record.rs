//! The order of a frame's passes: shadow maps, grass placement, the reflection, the sky's backdrop,
//! the world, and post-processing.

use super::{
    Renderer,
    gpu::{Attachments, CLEAR_DEPTH, CountingPass, PassRecorder, TimedPass, depth_attachment},
    passes::shadows::ScissorRect,
    pipeline::{FRAME_GROUP, VIEW_GROUP},
    view::{CAMERA_VIEW, FIRST_CASCADE_VIEW, REFLECTION_VIEW},
};

/// A part of the world pass.
#[derive(Clone, Copy)]
enum WorldStep {
    Models,
    Grass,
    Props,
    Ground,
    Sky,
    Transparent,
}

/// Opaque things go roughly from front to back, so that few pixels are shaded twice.
const WORLD_STEPS: [WorldStep; 6] = [
    WorldStep::Models,
    WorldStep::Grass,
    WorldStep::Props,
    WorldStep::Ground,
    WorldStep::Sky,
    WorldStep::Transparent,
];

impl Renderer {
    /// Encodes the frame that was last prepared. Without land, only the loading mist is drawn.
    pub(super) fn record(
        &self,
        recorder: &mut PassRecorder,
        has_land: bool,
        output: &wgpu::TextureView,
    ) {
        if has_land {
            self.record_shadow_maps(recorder);
            self.record_grass_placement(recorder);
            if self.terrain.has_reflection() {
                self.record_reflection(recorder);
            }
            self.record_sky_backdrop(recorder);
            self.record_world(recorder);
        }
        self.post.record(recorder, &self.targets, output);
    }

    fn record_shadow_maps(&self, recorder: &mut PassRecorder) {
        for (view, (map, scissor)) in (FIRST_CASCADE_VIEW..).zip(self.shadows.targets()) {
            let attachments = Attachments {
                colour: None,
                depth: Some(depth_attachment(map, CLEAR_DEPTH, wgpu::StoreOp::Store)),
            };
            recorder.render_pass(TimedPass::Shadows, "shadow cascade", attachments, |pass| {
                self.bind_view(pass, view);
                let ScissorRect { corner, size } = scissor;
                pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
                self.models.draw_shadows(pass, view);
                self.props.draw_shadows(pass, view);
                self.terrain.draw_ground(pass, view);
            });
        }
    }

    fn record_grass_placement(&self, recorder: &mut PassRecorder) {
        recorder.compute_pass(TimedPass::Grass, "grass placement", |pass| {
            pass.set_bind_group(FRAME_GROUP, self.globals.frame_group(), &[]);
            pass.set_bind_group(VIEW_GROUP, self.globals.view_group(CAMERA_VIEW), &[]);
            self.grass.place(pass);
        });
    }

    fn record_reflection(&self, recorder: &mut PassRecorder) {
        let attachments = self.reflection.attachments();
        recorder.render_pass(TimedPass::Water, "reflection", attachments, |pass| {
            self.bind_view(pass, REFLECTION_VIEW);
            self.terrain.draw_ground(pass, REFLECTION_VIEW);
            self.props.draw_opaque(pass, REFLECTION_VIEW);
            self.sky.draw_reflection(pass);
        });
    }

    fn record_sky_backdrop(&self, recorder: &mut PassRecorder) {
        let Some(attachments) = self.sky.backdrop_attachments() else {
            return;
        };
        recorder.render_pass(TimedPass::Sky, "sky backdrop", attachments, |pass| {
            self.bind_view(pass, CAMERA_VIEW);
            self.sky.draw_backdrop(pass);
        });
    }

    /// Draws the world in one pass, so that a tiled GPU never stores its depth or its samples.
    ///
    /// Such a GPU can time only whole passes, so a frame that is timed has a pass for each step.
    fn record_world(&self, recorder: &mut PassRecorder) {
        let steps_per_pass = if recorder.is_timed() {
            1
        } else {
            WORLD_STEPS.len()
        };
        let passes = WORLD_STEPS.chunks(steps_per_pass);
        let last = passes.len() - 1;
        for (index, steps) in passes.enumerate() {
            let attachments = self.targets.world_attachments(index == 0, index == last);
            recorder.render_pass(steps[0].timed_as(), "world", attachments, |pass| {
                self.bind_view(pass, CAMERA_VIEW);
                for &step in steps {
                    self.draw_step(pass, step);
                }
            });
        }
    }

    fn draw_step(&self, pass: &mut CountingPass, step: WorldStep) {
        match step {
            WorldStep::Models => self.models.draw(pass),
            WorldStep::Grass => self.grass.draw(pass),
            WorldStep::Props => {
                self.undergrowth.draw(pass);
                self.props.draw_opaque(pass, CAMERA_VIEW);
            }
            WorldStep::Ground => self.terrain.draw_ground(pass, CAMERA_VIEW),
            WorldStep::Sky => self.sky.draw(pass),
            WorldStep::Transparent => {
                self.terrain.draw_water(pass, &self.reflection.group);
                self.props.draw_waterfalls(pass);
                self.particles.draw(pass);
            }
        }
    }

    fn bind_view(&self, pass: &mut CountingPass, view: usize) {
        pass.set_bind_group(FRAME_GROUP, self.globals.frame_group(), &[]);
        pass.set_bind_group(VIEW_GROUP, self.globals.view_group(view), &[]);
    }
}

impl WorldStep {
    fn timed_as(self) -> TimedPass {
        match self {
            Self::Models => TimedPass::Models,
            Self::Grass => TimedPass::Grass,
            Self::Props => TimedPass::Props,
            Self::Ground => TimedPass::Ground,
            Self::Sky => TimedPass::Sky,
            Self::Transparent => TimedPass::Water,
        }
    }
}
