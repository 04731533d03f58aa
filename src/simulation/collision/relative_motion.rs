//! The second test of a pair, in lanes: how its bodies stand and move relative to each other.
//!
//! Contacts are fixed to the bodies, so they stay good while the bodies move as one, however fast. This extends Erin
//! Catto's contact recycling with a bound on the coming step. Let B have the rotation `q` and the translation `t` in
//! A's frame, and `q₀` and `t₀` when the manifolds were last found. A turn by the angle `φ` moves a point within B's
//! radius `r` by at most the chord `2 r sin(φ / 2)`, and that sine is the length of a quaternion's vector part. So
//!
//! ```text
//! slack = slack₀ - |t - t₀| - 2 r |vec(q₀* q)|
//! ```
//!
//! is how much further B may go. In a step of `h`, with `x` from A's centre to B's, it goes at most
//!
//! ```text
//! reach = |v_b - vₐ - ωₐ × x| h + |ω_b - ωₐ| h r
//! ```
//!
//! and no further than the two bodies' own reaches add up to. The manifolds are found again once `reach ≥ slack`.

use super::pair::Pair;
use crate::math::gather::{Indices, Selection, SelectionMut};
use crate::math::lanes::{BATCH, Part, Simd, Wide3, WideQuat};
use crate::math::{Offset, Quat};
use crate::simulation::world::{DATUM_SPACING, State};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// Body B relative to body A: in A's axes, from centre of mass to centre of mass.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct RelativeMotion {
    pub rotation: Quat,
    pub translation: Vec3,
    /// How much further B may move before the pair's contacts, or their absence, are out of date.
    pub slack: f32,
    /// Over the coming step.
    pub travel: Vec3,
    /// The most that any point of B moves in that step.
    pub reach: f32,
    pub turn: Vec3,
    padding: f32,
}

impl RelativeMotion {
    /// What is remembered of a pair, for `measure` to bring up to date. A pair with contacts is marked by its reach.
    #[inline]
    pub fn last_of(pair: &Pair) -> Self {
        let reach = f32::from(u8::from(pair.is_touching()));
        Self {
            rotation: pair.last_rotation,
            translation: pair.last_translation,
            slack: pair.slack,
            reach,
            ..Self::default()
        }
    }

    /// Takes the translation and the slack of a pair whose A is a plane from a datum, in place of what `measure` gave.
    /// The pair keeps its datum until B is far from that, since its contacts lose their hold with each change.
    #[inline(never)]
    pub fn measure_from_datum(&mut self, pair: &Pair, [a, b]: [&State; 2]) {
        let is_near = pair.last_translation.abs().max_element() < DATUM_SPACING;
        self.translation =
            a.at_datum(b, if is_near { pair.last_translation } else { Vec3::ZERO }).offset_to(b).translation;
        let turned = 2.0 * (pair.last_rotation.conjugate() * self.rotation).xyz().length();
        self.slack = pair.slack - self.translation.distance(pair.last_translation) - turned * b.radius;
    }

    #[inline]
    pub fn offset(&self) -> Offset {
        Offset { translation: self.translation, rotation: self.rotation }
    }
}

/// Updates the relative motions of the pairs of `bodies`. Bodies closer than `margin` need contacts.
#[inline(always)]
pub(super) fn measure<S: Simd>(
    simd: S,
    states: &[State],
    bodies: &[Indices; 2],
    motions: &mut [RelativeMotion; BATCH],
    seconds: f32,
    margin: f32,
) {
    let (a, b, motions) =
        (Selection::new(states, &bodies[0]), Selection::new(states, &bodies[1]), SelectionMut::of_batch(motions));
    for part in Part::all(simd) {
        let ([rotation_a, high_a], [low_a, linear_a]) = (a.gather_two(part, 0), a.gather_two(part, 2));
        let ([rotation_b, high_b], [low_b, linear_b]) = (b.gather_two(part, 0), b.gather_two(part, 2));
        let (to_a, spin_a) = (WideQuat::of(rotation_a).conjugate(), Wide3::of(a.gather(part, 4)));
        let span = (Wide3::of(high_b) - Wide3::of(high_a)) + (Wide3::of(low_b) - Wide3::of(low_a));
        let (rotation, translation) = (to_a * WideQuat::of(rotation_b), to_a.rotate(span));

        let (radius_a, radius_b) = (linear_a[3], linear_b[3]);
        let travel = to_a.rotate((Wide3::of(linear_b) - Wide3::of(linear_a) - spin_a.cross(span)) * seconds);
        let turn = to_a.rotate((Wide3::of(b.gather(part, 4)) - spin_a) * seconds);
        let reach = (travel.length() + turn.length() * radius_b).min(high_a[3] + high_b[3]);

        let (last, is_touching) = (motions.gather(part, 1), motions.gather(part, 2)[3].is_positive());
        let turned = (WideQuat::of(motions.gather(part, 0)).conjugate() * rotation).v.length() * 2.0;
        let slack = last[3] - ((translation - Wide3::of(last)).length() + turned * radius_b);
        let between_balls = span.length() - (radius_a + radius_b + margin);
        let slack = is_touching.pick(slack, slack.max(between_balls));

        motions.scatter_two(part, 0, [rotation.v.extend(rotation.w), translation.extend(slack)]);
        motions.scatter_two(part, 2, [travel.extend(reach), turn.extend(reach)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::lanes::with_lanes;
    use crate::math::{Pose, SimdLevel};
    use glam::DVec3;
    use std::array::from_fn;

    const SECONDS: f32 = 1.0 / 60.0;
    const MARGIN: f32 = 0.01;

    /// Each part is between -1 and 1, and differs from seed to seed.
    fn noise(seed: usize) -> Vec3 {
        Vec3::from([1.7, 2.3, 3.1].map(|rate: f32| (rate * (seed + 1) as f32).sin()))
    }

    /// So far from the origin that one float could not tell two such bodies apart.
    fn state(seed: usize) -> State {
        let (linear_velocity, angular_velocity) = (5.0 * noise(seed + 40), 9.0 * noise(seed + 80));
        let mut state =
            State { linear_velocity, angular_velocity, radius: 0.6 + 0.5 * noise(seed).z, ..State::default() };
        let position = DVec3::splat(1e8) + 2.0 * noise(seed).as_dvec3();
        state.place(Pose { position, rotation: Quat::from_scaled_axis(noise(seed + 120)) });
        state.reach = state.top_speed() * SECONDS;
        state
    }

    fn measure_one(a: &State, b: &State, last: &RelativeMotion) -> RelativeMotion {
        let (span, to_a) = ((b.centre() - a.centre()).as_vec3(), a.rotation.conjugate());
        let (rotation, translation) = (to_a * b.rotation, to_a * span);
        let travel = to_a * (b.linear_velocity - a.velocity_at(span)) * SECONDS;
        let turn = to_a * (b.angular_velocity - a.angular_velocity) * SECONDS;
        let reach = (travel.length() + turn.length() * b.radius).min(a.reach + b.reach);
        let chord = 2.0 * b.radius * (last.rotation.conjugate() * rotation).xyz().length();
        let mut slack = last.slack - translation.distance(last.translation) - chord;
        if last.reach == 0.0 {
            slack = slack.max(span.length() - a.radius - b.radius - MARGIN);
        }
        RelativeMotion { rotation, translation, slack, travel, reach, turn, padding: reach }
    }

    #[test]
    fn the_lanes_match_the_scalar_version() {
        let states: Vec<State> = (0..2 * BATCH).map(state).collect();
        let bodies: [Indices; 2] = [from_fn(|lane| lane as u32), from_fn(|lane| (2 * BATCH - 1 - lane) as u32)];
        let pairs: [[State; 2]; BATCH] = from_fn(|lane| bodies.map(|side| states[side[lane] as usize]));
        // Every other pair touches.
        let last: [RelativeMotion; BATCH] = from_fn(|lane| {
            let now = pairs[lane][0].offset_to(&pairs[lane][1]);
            let rotation = now.rotation * Quat::from_scaled_axis(0.4 * noise(lane).normalize());
            let translation = now.translation + 0.05 * noise(lane + 7);
            RelativeMotion { rotation, translation, slack: 0.3, reach: (lane % 2) as f32, ..RelativeMotion::default() }
        });
        for level in [SimdLevel::Baseline, SimdLevel::Avx2, SimdLevel::Avx512] {
            let mut found = last;
            with_lanes!(level, simd => measure(simd, &states, &bodies, &mut found, SECONDS, MARGIN));
            for (lane, [a, b]) in pairs.iter().enumerate() {
                let both = [found[lane], measure_one(a, b, &last[lane])];
                let [found, expected] = both.map(bytemuck::cast::<_, [f32; 16]>);
                assert!((0..16).all(|at| (found[at] - expected[at]).abs() < 1e-4), "{found:?} is not {expected:?}");
            }
        }
    }
}
