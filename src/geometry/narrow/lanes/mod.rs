//! The manifolds of many pairs of spheres, capsules and boxes at once, one pair in each SIMD lane.
//!
//! Pairs are queued by their kinds of shape, so that a kernel has nothing to branch on. A kernel leaves the rare cases,
//! such as cores that overlap, to `solids`, which finds the same manifolds one at a time.

mod box_and_round;
mod boxes;
mod face;
mod question;
mod reduce;
mod rounds;

use super::manifold::{Manifold, ManifoldPoint};
use crate::base::bytes_of;
use crate::geometry::convex::Convex;
use crate::geometry::shape::{Form, Shape};
use crate::math::gather::SelectionMut;
use crate::math::lanes::{BATCH, Part, Wide3, WideQuat, with_lanes};
use crate::math::{Offset, SimdLevel, Vec4, WithW};
use question::{Answer, Question};

/// A question, as `Question` reads it, and then its `Answer` in the same place.
type Record = [Vec4; 5];

/// Where a pair's answer will be.
#[derive(Clone, Copy)]
pub(crate) struct Ticket {
    boxes: u8,
    place: u32,
}

#[derive(Default)]
pub(super) struct Queues {
    /// By the number of boxes in the pair.
    records: [Vec<Record>; 3],
}

impl Queues {
    pub fn clear(&mut self) {
        self.records.iter_mut().for_each(Vec::clear);
    }

    pub fn heap_bytes(&self) -> usize {
        self.records.iter().map(bytes_of).sum()
    }

    /// None if the shapes are of other kinds.
    #[inline]
    pub fn ask(&mut self, a: &Shape, b: &Shape, b_in_a: &Offset, margin: f32) -> Option<Ticket> {
        let is_box = |shape: &Shape| matches!(shape.form, Form::Convex(Convex::Cuboid { .. }));
        let is_round =
            |shape: &Shape| matches!(shape.form, Form::Convex(Convex::Sphere { .. } | Convex::Capsule { .. }));
        if !((is_box(a) | is_round(a)) & (is_box(b) | is_round(b))) {
            return None;
        }
        let boxes = u8::from(is_box(a)) + u8::from(is_box(b));
        let [a, b] = [a, b].map(|shape| shape.extent.half.extend(f32::from(is_box(shape))));
        let records = &mut self.records[usize::from(boxes)];
        records.push([b_in_a.rotation.into(), b_in_a.translation.with_w(margin), a, b, Vec4::ZERO]);
        Some(Ticket { boxes, place: records.len() as u32 - 1 })
    }

    pub fn answer(&mut self, level: SimdLevel) {
        for records in self.records.iter_mut().filter(|records| !records.is_empty()) {
            records.resize(records.len().next_multiple_of(BATCH), records[0]);
        }
        macro_rules! answer {
            ($records:expr, $kernel:path) => {
                with_lanes!(level, simd => for batch in $records.as_chunks_mut().0 {
                    let batch = SelectionMut::of_batch(batch);
                    for part in Part::all(simd) {
                        let [placing, a] = [batch.gather(part, 1), batch.gather(part, 2)];
                        let question = Question {
                            rotation: WideQuat::of(batch.gather(part, 0)),
                            translation: Wide3::of(placing),
                            margin: placing[3],
                            halves: [Wide3::of(a), Wide3::of(batch.gather(part, 3))],
                            is_a_box: a[3].is_positive(),
                        };
                        let Answer { normal, count, mut points, distance, is_unsure } = $kernel(&question);
                        points[0].1 = count.is_positive().pick(points[0].1, distance);
                        batch.scatter(part, 0, normal.extend(is_unsure.pick(part.splat(-1.0), count)));
                        for index in 0..4 {
                            batch.scatter(part, 1 + index, points[index].0.extend(points[index].1));
                        }
                    }
                })
            };
        }
        answer!(self.records[0], rounds::collide);
        answer!(self.records[1], box_and_round::collide);
        answer!(self.records[2], boxes::collide);
    }

    /// Writes the manifold, which may have no points, and gives a lower bound on the distance for that case. None if the
    /// kernel was unsure.
    #[inline]
    pub fn collect(&self, ticket: Ticket, manifold: &mut Manifold) -> Option<f32> {
        let [head, points @ ..] = &self.records[usize::from(ticket.boxes)][ticket.place as usize];
        let of_point = |point: Vec4| ManifoldPoint { position: point.truncate(), separation: point.w };
        *manifold =
            Manifold { normal: head.truncate(), count: head.w as u32, points: points.map(of_point), parts: [0; 2] };
        (head.w >= 0.0).then_some(points[0].w)
    }
}
