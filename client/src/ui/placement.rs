//! Tracks which parts of the window are taken in this frame, so that whatever is drawn later can
//! keep clear of them.

use egui::{Context, Id, Rangef, Rect};

use super::theme::MARGIN;

/// The space kept between neighbours, in points.
const SPACING: f32 = 6.0;

/// The rectangles reserved so far, which live in egui's memory.
#[derive(Clone, Default)]
struct ReservedRects {
    /// The egui pass that they belong to. A new pass starts with none.
    pass: u64,
    rects: Vec<Rect>,
}

/// Marks `rect` as taken for the rest of this frame.
pub(super) fn reserve(context: &Context, rect: Rect) {
    with_reserved(context, |rects| rects.push(rect));
}

pub(super) fn is_free(context: &Context, rect: Rect) -> bool {
    with_reserved(context, |rects| {
        !rects.iter().any(|taken| taken.intersects(rect))
    })
}

/// The free vertical ranges in a column of the window that are at least `min_height` tall, top
/// first.
pub(super) fn gaps(context: &Context, column: Rangef, min_height: f32) -> Vec<Rangef> {
    let mut taken = with_reserved(context, |rects| rects.clone());
    taken.retain(|rect| rect.x_range().intersects(column));
    taken.sort_by(|first, second| first.top().total_cmp(&second.top()));
    let window = context.content_rect().shrink(MARGIN);

    let mut gaps = Vec::new();
    let mut top = window.top();
    for rect in taken {
        gaps.push(Rangef::new(top, rect.top() - SPACING));
        top = top.max(rect.bottom() + SPACING);
    }
    gaps.push(Rangef::new(top, window.bottom()));
    gaps.retain(|gap| gap.span() >= min_height);
    gaps
}

fn with_reserved<T>(context: &Context, access: impl FnOnce(&mut Vec<Rect>) -> T) -> T {
    let current_pass = context.cumulative_pass_nr();
    context.data_mut(|data| {
        let reservations = data.get_temp_mut_or_default::<ReservedRects>(Id::unique("reserved"));
        if reservations.pass != current_pass {
            reservations.pass = current_pass;
            reservations.rects.clear();
        }
        access(&mut reservations.rects)
    })
}
