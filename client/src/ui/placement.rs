//! Keeps track of the parts of the window that are taken in this frame, so that what is drawn later
//! can keep clear of them.

use egui::{Context, Id, Rangef, Rect};

use super::style::MARGIN;

/// What is left between one thing and the next, in points.
const GAP: f32 = 6.0;

/// The number of the pass, and what has been reserved in it.
type Reserved = (u64, Vec<Rect>);

fn with_reserved<T>(context: &Context, action: impl FnOnce(&mut Vec<Rect>) -> T) -> T {
    let this_pass = context.cumulative_pass_nr();
    context.data_mut(|data| {
        let (pass, rects) = data.get_temp_mut_or_default::<Reserved>(Id::unique("reserved"));
        if std::mem::replace(pass, this_pass) != this_pass {
            rects.clear();
        }
        action(rects)
    })
}

pub(super) fn reserve(context: &Context, rect: Rect) {
    with_reserved(context, |rects| rects.push(rect));
}

pub(super) fn is_free(context: &Context, rect: Rect) -> bool {
    with_reserved(context, |rects| {
        !rects.iter().any(|taken| taken.intersects(rect))
    })
}

/// The stretches of a column of the window that are free and at least `height` tall, top first.
pub(super) fn gaps(context: &Context, column: Rangef, height: f32) -> Vec<Rangef> {
    let mut taken = with_reserved(context, |rects| rects.clone());
    taken.retain(|rect| rect.x_range().intersects(column));
    taken.sort_by(|a, b| a.top().total_cmp(&b.top()));
    let window = context.content_rect().shrink(MARGIN);

    let (mut gaps, mut top) = (Vec::new(), window.top());
    for rect in taken {
        gaps.push(Rangef::new(top, rect.top() - GAP));
        top = top.max(rect.bottom() + GAP);
    }
    gaps.push(Rangef::new(top, window.bottom()));
    gaps.retain(|gap| gap.span() >= height);
    gaps
}
