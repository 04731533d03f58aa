//! Finds where two shapes that move and turn run into each other. `docs/solver.md`, "Sweeps", has the method.
//!
//! A touch counts only if it would go on to a *breach*: an overlap deeper than is allowed. So what slides, rolls or
//! spins on a floor, across its seams too, is not stopped by it.

mod advance;
mod slab;
mod track;

pub(crate) use track::{Track, greatest_cross};

use super::convex::Convex;
use super::frame::Extent;
use super::one_way::OneWay;
use super::shape::Shape;
use crate::math::{Offset, Real, Vec3A};
use advance::{Approach, Outcome, Sample};
use glam::Vec3;
use slab::slab_under;
use track::{Places, Whirl};

/// As a share of the inner radius: the ball at a piece's centre that goes into nothing, however deep the rest may.
const CORE: f32 = 0.3;
/// As a share of the inner radius; see `Leeway::bottom`.
const BOTTOM: f32 = 0.33;
/// The cosine within which a first touch and a later breach are the same blow.
const SAME_BLOW: f32 = 0.7;

/// How far shapes may overlap without a breach, in metres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leeway {
    /// Beyond the overlap that two parts begin with.
    pub depth: f32,
    /// The overlap that any part may be taken to begin with, as the next tile of a floor that a body has sunk into.
    pub sunk: f32,
    /// If there is one: past this overlap, or a third of its inner radius if that is more, a piece of B may go no
    /// deeper at all. So it cannot work its way through a surface a little at a time.
    pub bottom: Option<f32>,
    /// How near to the surface a first touch is found.
    pub accuracy: f32,
    /// Parts that begin in touch and go on to a breach stop at once, and not at the breach. If the last sweep stopped
    /// here, that would never end.
    pub may_stop_at_once: bool,
}

/// The time up to which a sweep is clear.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub time: f32,
    /// None if the search ran out of work, and must go on from there.
    pub touch: Option<Touch>,
}

/// In the axes of the tracks and from their origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub point: Vec3,
    /// From A to B.
    pub normal: Vec3,
    pub separation: f32,
    pub parts: [u32; 2],
    /// It is of the ball at the centre of B's piece, which is that deep in A's.
    pub is_core: bool,
}

/// A shape on its way.
#[derive(Clone, Copy)]
pub(crate) struct Moving<'a> {
    pub shape: &'a Shape,
    pub track: &'a Track,
    pub one_way: Option<OneWay>,
}

/// Where `a` and `b` first run into each other between two times. At most one of them is a surface.
pub(crate) fn sweep(a: Moving, b: Moving, times: [f32; 2], leeway: Leeway) -> Option<Stop> {
    let rank = |shape: &Shape| (shape.is_plane(), shape.is_surface());
    if rank(b.shape) > rank(a.shape) {
        let reverse = |touch: Touch| Touch { normal: -touch.normal, parts: [touch.parts[1], touch.parts[0]], ..touch };
        return sweep(b, a, times, leeway).map(|stop| Stop { touch: stop.touch.map(reverse), ..stop });
    }
    if !a.shape.is_plane() {
        return sweep_pieces(a, b, times, leeway, false);
    } else if b.shape.is_plane() {
        return None;
    }
    let (shape, track) = &slab_under(a.track, b.shape, b.track, times)?;
    match b.shape.is_surface() {
        true => sweep(Moving { shape, track, ..a }, b, times, leeway),
        false => sweep_pieces(Moving { shape, track, ..a }, b, times, leeway, true),
    }
}

/// `sweep` for each piece of a solid `b`.
fn sweep_pieces(a: Moving, b: Moving, times: [f32; 2], leeway: Leeway, is_plane: bool) -> Option<Stop> {
    let tracks = [a.track, b.track];
    let span = times.map(|time| Places::at(tracks, time));
    // Far from the first shape's origin, rounding alone moves things by this much.
    let noise = 8.0 * f32::EPSILON * span[0].frame.translation.abs().max_element();
    let leeway = Leeway { depth: leeway.depth.fmax(4.0 * noise), accuracy: leeway.accuracy.fmax(noise), ..leeway };
    let mut search =
        Search { tracks, span, leeway, one_ways: [a.one_way, b.one_way], is_core: false, is_plane, first: None };
    let seconds = times[1] - times[0];
    for (part_b, piece) in (0..).zip(b.shape.pieces()) {
        let whirl = b.track.whirl_of(piece);
        let (extent, travel) = search.way_of(piece, &whirl);
        a.shape.for_each_part_along(&extent, travel, 1.0, |part_a, other| {
            search.examine([other, piece], whirl, [part_a, part_b]);
            search.first.map_or(1.0, |stop| (stop.time - times[0]) / seconds)
        });
    }
    search.first
}

/// When two shapes that are apart at first touch, if they are found to go `depth` into each other between two times.
pub(crate) fn crossing_time([a, b]: [Moving; 2], times: [f32; 2], depth: f32) -> Option<f32> {
    let leeway = Leeway { depth, sunk: 0.0, bottom: None, accuracy: depth, may_stop_at_once: false };
    sweep(a, b, times, leeway).filter(|stop| stop.touch.is_some()).map(|stop| stop.time)
}

struct Search<'a> {
    tracks: [&'a Track; 2],
    span: [Places; 2],
    leeway: Leeway,
    one_ways: [Option<OneWay>; 2],
    is_core: bool,
    /// A stands in for a plane, which has one way out from any depth, and no way through.
    is_plane: bool,
    first: Option<Stop>,
}

impl Search<'_> {
    /// A box in A's frame, and a straight move of it that holds a piece of B all the while.
    fn way_of(&self, piece: &Convex, whirl: &Whirl) -> (Extent, Vec3A) {
        let ([a, b], [start, end]) = (self.tracks, &self.span);
        let (seconds, pivot) = (end.time - start.time, Vec3A::from(b.offset.inverse().translation));
        let [from, to] = [start, end].map(|places| places.frame.to_outer(pivot));
        let core = start.frame.enclose(&piece.extent().grown(-piece.rounding()));
        let turned = (whirl.speed * seconds).fmin(whirl.swing_speed * seconds + whirl.twist_reach);
        let mut extent = core.grown(piece.rounding() + turned);
        if whirl.speed > 0.0 {
            extent = Extent::between(extent.min().max(from - whirl.radius), extent.max().min(from + whirl.radius));
        }
        // The pivot leaves its chord by the fall, and everything by A's own turning.
        let fall = (b.acceleration - a.acceleration).length() * seconds * seconds / 8.0;
        let farthest = [start, end].map(|at| a.pivot_at(at.time).distance(b.pivot_at(at.time)));
        let lever = farthest[0].fmax(farthest[1]) + (extent.centre - from).length() + extent.half.length();
        (extent.grown(fall + (a.turning.rate() * seconds).fmin(2.0) * lever), to - from)
    }

    fn examine(&mut self, pieces: [&Convex; 2], whirl: Whirl, parts: [u32; 2]) {
        let Leeway { depth, sunk, accuracy, bottom, .. } = self.leeway;
        let whirls = [self.tracks[0].whirl_of(pieces[0]), whirl];
        let before = self.first;
        let overlap = self.follow(pieces, whirls, self.tracks, self.leeway, parts);
        let radius = CORE * pieces[1].inner_radius();
        if !self.is_plane && overlap.fmax(if bottom.is_some() { 0.0 } else { sunk }) + depth > 2.0 * radius {
            // It is allowed so deep that it might pass right through.
            let core = Convex::Sphere { radius };
            let offset = self.tracks[1].offset * Offset { translation: pieces[1].centre().into(), ..Offset::IDENTITY };
            let track = Track { offset, ..*self.tracks[1] };
            let tracks = [self.tracks[0], &track];
            let leeway = Leeway {
                depth: 0.25 * radius,
                sunk: 0.0,
                bottom: Some(0.0),
                accuracy: accuracy.fmin(0.05 * radius),
                ..self.leeway
            };
            let span = self.span.map(|at| Places::at(tracks, at.time));
            let mut search = Search { tracks, span, leeway, is_core: true, ..*self };
            search.follow([pieces[0], &core], [whirls[0], track.whirl_of(&core)], tracks, leeway, parts);
            self.first = search.first;
        }
        if self.one_ways.iter().any(Option::is_some) && !self.is_held(pieces, whirls, parts, overlap) {
            self.first = before;
        }
    }

    /// Whether the one-way shapes hold the first stop, if that is of two pieces that began with `overlap`.
    #[cold]
    fn is_held(&self, pieces: [&Convex; 2], whirls: [Whirl; 2], parts: [u32; 2], mut overlap: f32) -> bool {
        let Some(Stop { time, touch: Some(touch) }) = self.first else { return true };
        if touch.parts != parts {
            return true;
        }
        // What is on its way through a mesh would catch on the edge of each next triangle.
        if matches!(pieces[0], Convex::Triangle(_)) && !touch.is_core {
            let places = Places::at(self.tracks, time);
            let sunk = -Approach::new(pieces, self.tracks, whirls, [&places; 2]).glance(&places).separation;
            overlap = overlap.fmax(sunk + touch.separation.fmin(0.0));
        }
        self.one_ways.iter().zip(self.tracks).zip([touch.normal, -touch.normal]).all(|((one_way, track), outward)| {
            one_way.is_none_or(|one_way| one_way.holds(track.place_at(time).rotation.conjugate() * outward, -overlap))
        })
    }

    /// Notes where two pieces breach, if that is sooner than any others do. Returns the overlap that they begin with.
    fn follow(
        &mut self,
        pieces: [&Convex; 2],
        whirls: [Whirl; 2],
        tracks: [&Track; 2],
        leeway: Leeway,
        parts: [u32; 2],
    ) -> f32 {
        let [start, end] = &self.span;
        let mut approach = Approach::new(pieces, tracks, whirls, [start, end]);
        let limit = self.first.map_or(end.time, |stop| stop.time);
        let mut now = approach.glance(start);
        let bottom = leeway.bottom.map_or(f32::MAX, |least| least.fmax(BOTTOM * pieces[1].inner_radius()));
        let shallow = (leeway.sunk + 0.5 * leeway.depth).fmin(0.5 * bottom);
        if now.separation < -shallow {
            let from_b = start.frame.inverse().enclose(&pieces[0].extent()).gap(&pieces[1].extent());
            if from_b > (approach.speed() + whirls[1].speed) * (limit - start.time) {
                return 0.0;
            }
            now = approach.measure(start, now.axis, -shallow);
        }
        let overlap = if now.closest.is_some() { -now.separation } else { 0.0 };
        let deepest = (overlap.fmax(leeway.sunk) + leeway.depth).fmin(bottom.fmax(overlap + 2.0 * leeway.accuracy));
        let accuracy = 0.25 * leeway.depth.fmin(deepest - overlap);
        // A piece that is well inside another has no one way out, and any move would be a breach.
        if !self.is_plane && overlap > pieces[1].inner_radius().fmax(leeway.depth) {
            return overlap;
        }
        let breach = match approach.advance(now, -deepest, accuracy, limit) {
            Outcome::Clear => return overlap,
            Outcome::Undecided(time) => {
                self.first = Some(Stop { time, touch: None });
                return overlap;
            }
            Outcome::Reached(breach) => breach,
        };
        let sample = match approach.advance(now, 0.0, leeway.accuracy, breach.places.time) {
            Outcome::Reached(touch)
                if (touch.places.time > start.time || leeway.may_stop_at_once)
                    && touch.axis.dot(breach.axis) > SAME_BLOW =>
            {
                touch
            }
            _ => breach,
        };
        let touch = touch_of(&sample, pieces[0], tracks[0], parts, self.is_core);
        self.first = Some(Stop { time: sample.places.time, touch });
        overlap
    }
}

fn touch_of(sample: &Sample, piece_a: &Convex, track_a: &Track, parts: [u32; 2], is_core: bool) -> Option<Touch> {
    let closest = sample.closest?;
    let point = closest.on_a + closest.normal * (piece_a.rounding() + 0.5 * closest.separation);
    let point = track_a.place_at(sample.places.time).transform_point(point.into());
    Some(Touch { point, normal: sample.axis, separation: sample.separation, parts, is_core })
}
