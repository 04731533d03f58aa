//! Follows two convex pieces through time, never further than their separation proves safe.
//!
//! This is Mirtich's conservative advancement with a bound of the second order. Along an axis, each point's height is
//! within `A u (T - u) / 2` of its chord over a span `T`, if `A` bounds its acceleration. So the separations at the two
//! ends of a span bound all those between, and a body can spin on the spot, or slide, for many times its clearance.

use super::track::{Places, Track, Whirl};
use crate::geometry::convex::{Closest, Convex, Pair, PairCache, triangle_normal};
use crate::math::{Real, Vec3A};
use glam::Vec3;

/// Bounds the work of one advance.
const MAX_ROUNDS: usize = 64;

/// What is known of the two pieces at one time.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub places: Places,
    /// From A to B, in the tracks' axes.
    pub axis: Vec3,
    /// Along `axis`, and so no more than the signed distance.
    pub separation: f32,
    /// In A's frame. It is there if `axis` is the best one.
    pub closest: Option<Closest>,
}

#[expect(clippy::large_enum_variant, reason = "it is returned and matched at once, and a box would allocate")]
pub(super) enum Outcome {
    Clear,
    /// The separation has come down to the goal.
    Reached(Sample),
    /// It is above the goal up to this time, which is as far as the work allowed.
    Undecided(f32),
}

pub(super) struct Approach<'a> {
    pieces: [&'a Convex; 2],
    tracks: [&'a Track; 2],
    whirls: [Whirl; 2],
    /// Where the shapes are at the end of the time in question.
    end: &'a Places,
    /// Bounds on the relative speed of the pivots, and on the relative acceleration of any two points.
    travel_speed: f32,
    acceleration: f32,
    cache: PairCache,
}

impl<'a> Approach<'a> {
    pub fn new(pieces: [&'a Convex; 2], tracks: [&'a Track; 2], whirls: [Whirl; 2], span: [&'a Places; 2]) -> Self {
        let [first, last] = span.map(|at| (tracks[1].velocity_at(at.time) - tracks[0].velocity_at(at.time)).length());
        let fall = (tracks[1].acceleration - tracks[0].acceleration).length();
        let acceleration = fall + whirls[0].acceleration + whirls[1].acceleration;
        let (travel_speed, cache) = (first.fmax(last), PairCache::default());
        Self { pieces, tracks, whirls, end: span[1], travel_speed, acceleration, cache }
    }

    /// The fastest that any two points close.
    pub fn speed(&self) -> f32 {
        self.travel_speed + self.whirls[0].speed + self.whirls[1].speed
    }

    /// A sample that costs no search: along a triangle's normal, or else the nearest of a box's axes.
    pub fn glance(&self, places: &Places) -> Sample {
        let centre = places.frame.to_outer(self.pieces[1].centre());
        let axis = if let Convex::Triangle(corners) = self.pieces[0] {
            let normal = triangle_normal(corners);
            normal * normal.dot(centre - corners[0]).signum()
        } else {
            let extent = self.pieces[0].extent();
            let way = centre - extent.centre;
            Vec3A::AXES[(way.abs() - extent.half).max_position()] * way.signum()
        };
        self.along(places, places.axes * Vec3::from(axis))
    }

    fn along(&self, places: &Places, axis: Vec3) -> Sample {
        let (inner, frame) = (Vec3A::from(places.axes.conjugate() * axis), &places.frame);
        let reaches = self.pieces[0].reach(inner) + self.pieces[1].reach(frame.inverse_rotation * -inner);
        Sample { places: *places, axis, separation: inner.dot(frame.translation) - reaches, closest: None }
    }

    /// Finds the best axis. It is sure to be the very best only where the separation is under `exact_below`.
    pub fn measure(&mut self, places: &Places, guess: Vec3, exact_below: f32) -> Sample {
        let pair = Pair { a: self.pieces[0], b: self.pieces[1], frame: &places.frame };
        let closest = pair.closest_again((places.axes.conjugate() * guess).into(), exact_below, &mut self.cache);
        let axis = places.axes * Vec3::from(closest.normal);
        Sample { places: *places, axis, separation: closest.separation, closest: Some(closest) }
    }

    fn places_at(&self, time: f32) -> Places {
        if time == self.end.time { *self.end } else { Places::at(self.tracks, time) }
    }

    /// Advances from `now` until the separation is within `accuracy` of `goal`, or the time is `end`.
    pub fn advance(&mut self, mut now: Sample, goal: f32, accuracy: f32, end: f32) -> Outcome {
        let exact_below = goal + accuracy;
        let mut stride = f32::MAX;
        for _ in 0..MAX_ROUNDS {
            let (time, room) = (now.places.time, now.separation - goal);
            if room <= accuracy {
                if now.closest.is_some() {
                    return Outcome::Reached(now);
                }
                now = self.measure(&now.places, now.axis, exact_below);
                continue;
            }
            let (left, mut safe) = (end - time, self.surely_safe(&now, room, end));
            let span = left.fmin(stride).fmin((6.0 * room / self.acceleration).sqrt());
            if safe < span {
                let probe = self.along(&self.places_at(if span == left { end } else { time + span }), now.axis);
                safe = safe.fmax(safe_time(room, probe.separation - goal, self.acceleration, span));
                if safe >= span && probe.separation - goal > 0.5 * room && span < left {
                    (now, stride) = (probe, 2.0 * span);
                    continue;
                }
                // If the closest points close far more slowly than the axis says, the axis is turning.
                let likely = self.time_to_close(&now, &probe.places, room).fmin(span);
                if safe < 0.5 * likely {
                    let then = self.measure(&self.places_at(time + likely), now.axis, exact_below);
                    let tilt = then.axis.distance(now.axis);
                    let acceleration = self.acceleration + 2.0 * tilt / likely * self.speed();
                    if tilt < 0.5 {
                        safe = safe.fmax(safe_time(room, then.separation - goal, acceleration, likely));
                    }
                    if safe >= likely && likely < left {
                        (now, stride) = (then, 2.0 * likely);
                        continue;
                    }
                }
            }
            if safe >= left {
                return Outcome::Clear;
            }
            stride = if now.closest.is_some() { 4.0 * safe } else { stride };
            now = self.measure(&self.places_at(time + safe), now.axis, exact_below);
        }
        Outcome::Undecided(now.places.time)
    }

    /// How long `room` lasts by the bounds on speed alone: of the pieces, of what they fill as they twist, or of the
    /// balls that they turn within.
    fn surely_safe(&self, now: &Sample, room: f32, end: f32) -> f32 {
        let ([a, b], [on_a, on_b]) = (self.tracks, &self.whirls);
        let closing = |time: f32| (a.velocity_at(time) - b.velocity_at(time)).dot(now.axis);
        let closing = closing(now.places.time).fmax(closing(end));
        let lasts = |room: f32, speed: f32| if room > 0.0 { room / (closing + speed).fmax(1e-20) } else { 0.0 };
        let safe = lasts(room, on_a.speed + on_b.speed);
        if safe >= end - now.places.time {
            return safe;
        }
        let twisting = lasts(room - on_a.twist_reach - on_b.twist_reach, on_a.swing_speed + on_b.swing_speed);
        safe.fmax(twisting).fmax(lasts(room - self.hollow(now, 0) - self.hollow(now, 1), 0.0))
    }

    /// How much further toward the other a piece could reach by turning.
    fn hollow(&self, now: &Sample, side: usize) -> f32 {
        if self.whirls[side].speed == 0.0 {
            return 0.0;
        }
        let toward = Vec3A::from(now.places.axes.conjugate() * now.axis);
        let toward = if side == 0 { toward } else { now.places.frame.inverse_rotation * -toward };
        let pivot = Vec3A::from(self.tracks[side].offset.inverse().translation);
        self.whirls[side].radius - (self.pieces[side].reach(toward) - toward.dot(pivot))
    }

    /// When the points that are closest `now` use up most of `room`, judging by where they are `later`.
    fn time_to_close(&self, now: &Sample, later: &Places, room: f32) -> f32 {
        let Some(Closest { on_a, on_b, normal, .. }) = now.closest else { return 0.0 };
        let then = later.frame.to_outer(now.places.frame.to_inner(on_b)) - on_a;
        let closed = (on_b - on_a).dot(normal) - (later.axes * Vec3::from(then)).dot(now.axis);
        (later.time - now.places.time) * 0.9 * room / closed.fmax(1e-20)
    }
}

/// How much of `span` is safe, if the room goes from `first` to `last` and no point's acceleration is greater.
fn safe_time(first: f32, last: f32, acceleration: f32, span: f32) -> f32 {
    let slope = (last - first) / span - 0.5 * acceleration * span;
    let discriminant = slope * slope - 2.0 * acceleration * first;
    if slope >= 0.0 || discriminant < 0.0 { span } else { span.fmin(2.0 * first / (discriminant.sqrt() - slope)) }
}
