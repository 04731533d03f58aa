//! Manifolds for every pair of shapes.

mod boxes;
mod clip;
mod facet;
mod finder;
mod lanes;
mod manifold;
mod patches;
mod solids;
mod triangles;

pub(crate) use finder::ContactFinder;
pub(crate) use lanes::Ticket;
pub(crate) use manifold::{Manifold, ManifoldPoint};

use super::convex::{Convex, Pair, PairCache};
use super::frame::Frame;
use super::shape::{Form, Shape};
use super::surface::Surface;
use crate::math::{Offset, Real, SimdLevel};
use lanes::Queues;
use patches::{Patches, Source};
use solids::Solids;
use triangles::{Lists, Meeting};

/// Finds manifolds. Each thread keeps one, so that no call allocates once its buffers have grown.
#[derive(Default)]
pub(crate) struct Narrow {
    manifolds: [Manifold; Self::MAX_MANIFOLDS],
    solids: Solids,
    patches: Box<Patches>,
    lists: Box<Lists>,
    queues: Queues,
}

impl Narrow {
    /// The most manifolds that one pair gives.
    pub const MAX_MANIFOLDS: usize = patches::MAX_PATCHES;

    /// Finds the points at which `a` and `b`, which is at `b_in_a`, are less than `margin` apart. Also returns a lower
    /// bound on their distance, which is only meaningful when there is no manifold.
    pub fn collide(
        &mut self,
        a: &Shape,
        b: &Shape,
        b_in_a: &Offset,
        margin: f32,
        cache: &mut PairCache,
    ) -> (&[Manifold], f32) {
        let frame = &Frame::new(b_in_a);
        let (count, distance) = match (&a.form, &b.form) {
            (Form::Convex(a), Form::Convex(b)) => match self.solids.collide(Pair { a, b, frame }, margin, cache) {
                Ok(normal) => {
                    self.manifolds[0].fill(normal, &mut self.solids.points);
                    self.manifolds[0].parts = [0; 2];
                    (usize::from(self.manifolds[0].count > 0), 0.0)
                }
                Err(distance) => (0, distance),
            },
            (Form::Plane, _) => self.on_plane(b.pieces(), frame, margin),
            (_, Form::Plane) => {
                let (count, distance) = self.on_plane(a.pieces(), &frame.inverse(), margin);
                for manifold in &mut self.manifolds[..count] {
                    manifold.place(frame);
                    manifold.reverse();
                }
                (count, distance)
            }
            (Form::Surface(_), Form::Surface(_)) => (0, f32::MAX),
            (Form::Surface(surface), _) => {
                let count = self.on_surface(surface, b.pieces(), frame, margin);
                self.manifolds[..count].iter_mut().for_each(|manifold| manifold.place(frame));
                (count, margin)
            }
            (_, Form::Surface(surface)) => {
                let count = self.on_surface(surface, a.pieces(), &frame.inverse(), margin);
                self.manifolds[..count].iter_mut().for_each(Manifold::reverse);
                (count, margin)
            }
            _ => self.between_pieces(a, b, frame, margin),
        };
        (&self.manifolds[..count], distance)
    }

    pub fn heap_bytes(&self) -> usize {
        size_of::<Patches>() + size_of::<Lists>() + self.queues.heap_bytes()
    }

    /// Forgets the pairs that were queued.
    pub fn clear_queue(&mut self) {
        self.queues.clear();
    }

    /// Queues a pair for `collide_queued`, if its shapes are of the kinds that have a kernel.
    #[inline]
    pub fn queue(&mut self, a: &Shape, b: &Shape, b_in_a: &Offset, margin: f32) -> Option<Ticket> {
        self.queues.ask(a, b, b_in_a, margin)
    }

    /// Collides the pairs of the queue side by side, which takes a fraction of the time of `collide` on each.
    pub fn collide_queued(&mut self, level: SimdLevel) {
        self.queues.answer(level);
    }

    /// As `collide`, for a pair that may have a `ticket` of `collide_queued`.
    #[inline]
    pub fn collect(
        &mut self,
        ticket: Option<Ticket>,
        [a, b]: [&Shape; 2],
        b_in_a: &Offset,
        margin: f32,
        cache: &mut PairCache,
    ) -> (&[Manifold], f32) {
        match ticket.and_then(|ticket| self.queues.collect(ticket, &mut self.manifolds[0])) {
            Some(distance) => (&self.manifolds[..usize::from(self.manifolds[0].count > 0)], distance),
            None => self.collide(a, b, b_in_a, margin, cache),
        }
    }

    /// Leaves the manifolds in the frame of the pieces, with the surface as A.
    fn on_surface(&mut self, surface: &Surface, pieces: &[Convex], frame: &Frame, margin: f32) -> usize {
        let Self { solids, lists, patches, .. } = self;
        for (piece_part, piece) in (0..).zip(pieces) {
            Meeting { surface, piece, piece_part, margin, solids, lists, patches }.run(frame);
        }
        patches.drain_into(&mut self.manifolds)
    }

    /// With the plane as A.
    #[inline(never)]
    fn on_plane(&mut self, pieces: &[Convex], frame: &Frame, margin: f32) -> (usize, f32) {
        let mut distance = f32::MAX;
        for (part, piece) in (0..).zip(pieces) {
            match self.solids.over_plane(piece, frame, margin) {
                Ok(normal) if pieces.len() == 1 => {
                    self.manifolds[0].fill(normal, &mut self.solids.points);
                    self.manifolds[0].parts = [0; 2];
                    return (1, 0.0);
                }
                Ok(normal) => {
                    let source = Source { parts: [0, part], material: None, likeness: Source::likeness_for(piece) };
                    self.patches.add(normal, &self.solids.points, source);
                }
                Err(gap) => distance = distance.fmin(gap),
            }
        }
        (self.patches.drain_into(&mut self.manifolds), distance)
    }

    #[inline(never)]
    fn between_pieces(&mut self, a: &Shape, b: &Shape, frame: &Frame, margin: f32) -> (usize, f32) {
        let mut distance = f32::MAX;
        let mut is_near = |gap: f32| {
            distance = if gap > margin { distance.fmin(gap) } else { distance };
            gap <= margin
        };
        for (part_b, piece_b) in (0..).zip(b.pieces()) {
            let extent = frame.enclose(&piece_b.extent());
            if !is_near(extent.gap(&a.extent)) {
                continue;
            }
            for (part_a, piece_a) in (0..).zip(a.pieces()) {
                if !is_near(extent.gap(&piece_a.extent())) {
                    continue;
                }
                match self.solids.collide(Pair { a: piece_a, b: piece_b, frame }, margin, &mut PairCache::default()) {
                    Ok(normal) => {
                        let likeness = Source::likeness_for(piece_a).fmax(Source::likeness_for(piece_b));
                        let source = Source { parts: [part_a, part_b], material: None, likeness };
                        self.patches.add(normal, &self.solids.points, source);
                    }
                    Err(gap) => _ = is_near(gap.fmax(margin.next_up())),
                }
            }
        }
        (self.patches.drain_into(&mut self.manifolds), distance)
    }
}
