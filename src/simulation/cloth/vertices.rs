//! Vertices in lanes, and the kernels that treat each by itself.

use crate::base::Image;
use crate::math::gather::Indices;
use crate::math::lanes::{BATCH, Part, Row, Simd, Wide, Wide3, lane_of};
use crate::math::{Bounds, Vec3A};
use glam::Vec3;

/// A vertex can be wedged in a corner of this many surfaces.
pub(super) const MAX_PLANES: usize = 3;
/// Metres. A length that stands for no limit, and whose square is still finite.
pub(super) const FAR: f32 = 1e15;

/// Lanes past the last vertex repeat it, with no inverse mass.
#[derive(Clone, Default, Image)]
pub(super) struct Vertices {
    /// Relative to the cloth's origin, in world axes.
    pub position: [Row; 3],
    pub velocity: [Row; 3],
    /// Zero for a root, which keeps through a step the velocity that takes it to its goal.
    pub inverse_mass: Row,
    /// The tether's root at the start of the step.
    pub root: [Row; 3],
    pub root_velocity: [Row; 3],
    pub tether: Row,
    /// Index into the rigging's roots, and the distance to that root along the cloth.
    pub root_index: Indices,
    pub route: Row,
    pub normal: [Row; 3],
    /// Where the vertex was when the cloth last moved.
    pub still: [Row; 3],
    /// These two are as of the end of the last step.
    pub bounds: Option<Bounds>,
    pub has_moved: bool,
    /// It is near enough to touch a ridge.
    pub is_at_ridge: bool,
    /// When in the step the planes were found, and where the vertices were.
    pub planes_time: f32,
    pub planes_position: [Row; 3],
    pub plane_count: usize,
    /// Nearest first.
    pub planes: [Planes; MAX_PLANES],
}

/// Keeps `normal · position` at or over `offset + normal · velocity × time`, with the time since it was found.
#[derive(Clone, Copy, Default, Image)]
pub(super) struct Planes {
    pub normal: [Row; 3],
    pub offset: Row,
    pub velocity: [Row; 3],
    pub friction: Row,
}

/// The targets of a skinned cloth during one step.
#[derive(Clone, Default, Image)]
pub(super) struct Skin {
    pub start: [Row; 3],
    pub velocity: [Row; 3],
    pub normal: [Row; 3],
    pub max_distance: Row,
    pub backstop: Row,
}

#[inline]
pub(super) fn position_of(vertices: &[Vertices], vertex: u32) -> Vec3A {
    lane_of(&vertices[vertex as usize / BATCH].position, vertex as usize).into()
}

/// A vertex in a volume, for one step.
#[derive(Clone, Copy)]
pub(super) struct Soak {
    pub vertex: usize,
    pub flow: Vec3,
    /// m/s², from buoyancy.
    pub lift: Vec3,
    /// The rate at which it takes the flow, in 1/s; and what each m/s through the flow adds to that.
    pub rate: f32,
    pub drag: f32,
}

/// What acts on every vertex over one round of sub-steps.
#[derive(Clone, Copy)]
pub(super) struct Medium {
    pub wind: Vec3,
    /// Each is its coefficient, times half the air's density and the round's length, over the cloth's density.
    pub drag: f32,
    pub lift: f32,
    /// The velocity that damping draws towards, and the share of the difference that it takes.
    pub calm: Vec3,
    pub damping: f32,
}

impl Vertices {
    /// Applies the air and the damping, and gives where each vertex would be in `seconds`. With the flow `f` past the
    /// vertex, its normal `n`, and `n⊥` the part of that across the flow, the air adds
    ///
    /// ```text
    /// Δv = (drag |f · n| f + lift (f · n) |f| n⊥) / (1 + drag |f · n| + lift |f|)
    /// ```
    #[inline(always)]
    pub fn look_ahead<S: Simd>(&mut self, part: Part<S>, medium: &Medium, seconds: f32) -> [Wide<S>; 4] {
        let (velocity, inverse_mass) = (part.load3(&self.velocity), part.load(&self.inverse_mass));
        let mut pushed = velocity;
        if medium.drag + medium.lift > 0.0 {
            // Drag is along the flow and lift across it; both grow with the area that faces the flow.
            let (flow, normal) = (part.splat3(medium.wind) - velocity, part.load3(&self.normal));
            let (speed, facing) = (flow.length() + 1e-9, flow.dot(normal));
            let along = facing.abs() * speed * medium.drag - facing * facing * medium.lift;
            let across = facing * speed * speed * medium.lift;
            // Implicit in the sense that no wind can push a vertex past its own speed.
            let scale = part.splat(1.0) / (speed * (facing.abs() * medium.drag + speed * medium.lift + 1.0));
            pushed += flow * (along * scale) + normal * (across * scale);
        }
        pushed += (part.splat3(medium.calm) - pushed) * medium.damping;
        let velocity = inverse_mass.is_positive().pick3(pushed, velocity);
        part.store3(&mut self.velocity, velocity);
        (part.load3(&self.position) + velocity * seconds).extend(inverse_mass)
    }

    /// Takes the velocity that reaches `ahead`, as the hinges left it, in `seconds`.
    #[inline(always)]
    pub fn steer<S: Simd>(&mut self, part: Part<S>, ahead: Wide3<S>, seconds: f32) {
        let velocity = part.load3(&self.velocity);
        let coasted = part.load3(&self.position) + velocity * seconds;
        part.store3(&mut self.velocity, velocity + (ahead - coasted) * seconds.recip());
    }

    /// Begins a sub-step in which gravity adds `fall` to the velocity.
    #[inline(always)]
    pub fn predict<S: Simd>(&mut self, part: Part<S>, fall: Vec3, seconds: f32) -> [Wide<S>; 4] {
        let (velocity, inverse_mass) = (part.load3(&self.velocity), part.load(&self.inverse_mass));
        let velocity = inverse_mass.is_positive().pick3(velocity + part.splat3(fall), velocity);
        part.store3(&mut self.velocity, velocity);
        (part.load3(&self.position) + velocity * seconds).extend(inverse_mass)
    }

    /// Brings `predicted` within the tethers, as they are at `time` into the step, and gives how far it was past them.
    #[inline(always)]
    pub fn tether<S: Simd>(&self, part: Part<S>, predicted: &mut [Wide<S>; 4], time: f32) -> Wide<S> {
        let root = part.load3(&self.root) + part.load3(&self.root_velocity) * time;
        let (at, excess) = keep_within(Wide3::of(*predicted), root, part.load(&self.tether));
        *predicted = at.extend(predicted[3]);
        excess
    }

    /// Ends a sub-step of `seconds`, at `time` into the step, with the vertices `at` where the quads left them.
    #[inline(always)]
    pub fn settle<S: Simd>(
        &mut self,
        part: Part<S>,
        mut at: Wide3<S>,
        skin: Option<&Skin>,
        grip: f32,
        time: f32,
        seconds: f32,
    ) {
        let grip = if self.is_at_ridge { grip } else { 1.0 };
        let (from, velocity) = (part.load3(&self.position), part.load3(&self.velocity));
        if let Some(skin) = skin {
            at = skin.limit(part, at, time);
        }
        for planes in self.planes[..self.plane_count].iter().rev() {
            at = planes.push_out(part, from, at, grip, time - self.planes_time, seconds);
        }
        // Adding only the correction keeps the rounding of positions out of the velocity.
        let coasted = from + velocity * seconds;
        let at = part.load(&self.inverse_mass).is_positive().pick3(at, coasted);
        part.store3(&mut self.velocity, velocity + (at - coasted) * seconds.recip());
        part.store3(&mut self.position, at);
    }

    /// Whether a vertex has moved past its nearest plane by over `stride`, and by half of the gap to it, at `time`.
    #[inline(always)]
    pub fn has_left_planes<S: Simd>(&self, simd: S, stride: f32, time: f32) -> bool {
        let (planes, mut has_left) = (&self.planes[0], false);
        for part in Part::all(simd) {
            let at = part.load3(&self.position) - part.load3(&planes.velocity) * (time - self.planes_time);
            let gap = part.load3(&planes.normal).dot(at) - part.load(&planes.offset);
            let (moved, limit) = (at - part.load3(&self.planes_position), (gap * 0.5).max(part.splat(stride)));
            has_left |= moved.dot(moved).gt(limit * limit).bits() != 0;
        }
        has_left && self.plane_count > 0
    }

    /// Finds the bounds, which are none if a position is not finite, and whether a vertex is `slack` from `still`.
    #[inline(always)]
    pub fn measure<S: Simd>(&mut self, simd: S, slack: f32) {
        let (mut is_finite, mut has_moved) = (true, false);
        for part in Part::all(simd) {
            let moved = part.load3(&self.position) - part.load3(&self.still);
            let square = moved.dot(moved);
            is_finite &= square.lt(part.splat(FAR)).bits().count_ones() as usize == Part::<S>::WIDTH;
            has_moved |= square.gt(part.splat(slack * slack)).bits() != 0;
        }
        self.bounds = if is_finite { Some(bounds_of(simd, &self.position)) } else { None };
        self.has_moved = has_moved;
    }
}

#[inline(always)]
pub(super) fn bounds_of<S: Simd>(simd: S, rows: &[Row; 3]) -> Bounds {
    let mut bounds = Bounds::EMPTY;
    for part in Part::all(simd) {
        let Wide3 { x, y, z } = part.load3(rows);
        let min = -Vec3::new((-x).greatest(), (-y).greatest(), (-z).greatest());
        bounds = bounds.union(&Bounds { min, max: Vec3::new(x.greatest(), y.greatest(), z.greatest()) });
    }
    // Which zero a reduction picks depends on the width.
    Bounds { min: bounds.min + 0.0, max: bounds.max + 0.0 }
}

/// Also gives how far it was outside.
#[inline(always)]
fn keep_within<S: Simd>(at: Wide3<S>, centre: Wide3<S>, radius: Wide<S>) -> (Wide3<S>, Wide<S>) {
    let span = at - centre;
    let length = span.length();
    (length.gt(radius).pick3(centre + span * (radius / length), at), length - radius)
}

impl Skin {
    #[inline(always)]
    pub fn limit<S: Simd>(&self, part: Part<S>, at: Wide3<S>, time: f32) -> Wide3<S> {
        let (target, normal) = (part.load3(&self.start) + part.load3(&self.velocity) * time, part.load3(&self.normal));
        let depth = (target - at).dot(normal) - part.load(&self.backstop);
        keep_within(at + normal * depth.max(part.splat(0.0)), target, part.load(&self.max_distance)).0
    }
}

impl Planes {
    /// Coulomb friction takes back sliding in proportion to the push.
    #[inline(always)]
    fn push_out<S: Simd>(
        &self,
        part: Part<S>,
        from: Wide3<S>,
        at: Wide3<S>,
        grip: f32,
        time: f32,
        seconds: f32,
    ) -> Wide3<S> {
        let (normal, velocity) = (part.load3(&self.normal), part.load3(&self.velocity));
        let depth = part.load(&self.offset) - normal.dot(at - velocity * time);
        let touches = depth.is_positive();
        if touches.bits() == 0 {
            return at;
        }
        let moved = at - from - velocity * seconds;
        let slid = moved - normal * moved.dot(normal);
        let grip = (depth * part.load(&self.friction) * grip / (slid.length() + 1e-12)).min(part.splat(1.0));
        touches.pick3(at + normal * depth - slid * grip, at)
    }
}
