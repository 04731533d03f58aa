//! A piece that moves straight at a surface.
//!
//! A hit on a face is cheap to find, and its plane then hides the triangles around it, at whose edges the search is
//! costly. So the triangles that are likely to be hit on the face are tried at once, and the others wait.

use super::axes::Outlook;
use super::mover::{Mover, hit_on};
use super::tolerances::ACCURACY;
use crate::geometry::queries::CastHit;
use crate::geometry::surface::{Surface, Triangle};
use crate::geometry::wide::set_bits;
use crate::math::{Real, Vec3A};
use arrayvec::ArrayVec;

/// With fewer, a hit on a face often comes too late to hide any. With more, the search runs far past one on an edge.
const MOST_WAITING: usize = 16;

struct Search<'a> {
    mover: &'a Mover<'a>,
    gap: f32,
    limit: f32,
    first: Option<CastHit>,
    /// Each with the fraction before which it is not touched.
    waiting: ArrayVec<(f32, Triangle), MOST_WAITING>,
}

pub(super) fn first_met(surface: &Surface, mover: &Mover, gap: f32, limit: f32) -> Option<CastHit> {
    let (extent, moving) = (mover.piece.extent_in(&mover.start).grown(gap + ACCURACY), mover.moving_box(gap));
    let mut search = Search { mover, gap, limit, first: None, waiting: ArrayVec::new() };
    surface.for_each_four_along(&extent, mover.travel, limit, |four, entries| {
        let Outlook { entries, possible, likely } = moving.outlook(&four.corners, entries, search.limit);
        for lane in set_bits(likely & four.lanes) {
            search.examine(entries[lane], &four.triangle(lane));
        }
        for lane in set_bits(possible & !likely & four.lanes) {
            if search.waiting.is_full() {
                search.examine_waiting();
            }
            search.waiting.push((entries[lane], four.triangle(lane)));
        }
        search.limit
    });
    search.examine_waiting();
    search.first
}

impl Search<'_> {
    #[inline]
    fn examine(&mut self, entry: f32, triangle: &Triangle) {
        if entry <= self.limit
            && !self.is_hidden(triangle)
            && let Some(touch) = self.mover.cast_at_triangle(&triangle.corners, self.gap, entry, self.limit)
        {
            (self.limit, self.first) = (touch.0, Some(hit_on(0.0, triangle.part, touch)));
        }
    }

    /// The piece is over the plane of the first hit until that hit, so nothing beneath the plane comes sooner.
    #[inline]
    fn is_hidden(&self, triangle: &Triangle) -> bool {
        self.first.is_some_and(|CastHit { point, normal, .. }| {
            let height = |corner: Vec3A| (corner - Vec3A::from(point)).dot(normal.into());
            let [a, b, c] = triangle.corners;
            height(a).fmax(height(b)).fmax(height(c)) <= 0.5 * ACCURACY
        })
    }

    fn examine_waiting(&mut self) {
        while let Some(at) = (0..self.waiting.len()).min_by(|&a, &b| self.waiting[a].0.total_cmp(&self.waiting[b].0)) {
            let (entry, triangle) = self.waiting.swap_remove(at);
            if entry > self.limit {
                return self.waiting.clear();
            }
            self.examine(entry, &triangle);
        }
    }
}
