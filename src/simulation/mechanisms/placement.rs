//! Measures one joint: its coordinates, and the direction in which each one grows. The lanes' counterpart is
//! `solver::joint::general::coordinates`.

use super::six::{Six, join};
use crate::base::{BodyIndex, TypedIndex};
use crate::exchange::{JOINT_AXES, TWIST};
use crate::math::Real;
use crate::simulation::world::State;
use crate::simulation::world::joints::{JointSlot, JointView};
use glam::{DMat3, DQuat, DVec2, DVec3};
use std::f64::consts::{PI, TAU};

/// After the six axes comes the room that the swing has left in its cone.
pub(crate) const CONE: usize = JOINT_AXES;
const COORDINATES: usize = CONE + 1;
/// The cosine of half the widest swing that is followed. At half a turn the twist and the swing's axis are lost.
const LEAST_COSINE: f64 = 0.05;

/// A body's centre of mass and axes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    pub centre: DVec3,
    pub rotation: DQuat,
}

impl Place {
    pub fn of(state: &State) -> Self {
        Self { centre: state.centre(), rotation: state.rotation.as_dquat().normalize() }
    }

    /// After a move, and a turn given as axis times angle. The series is exact up to about half a turn.
    #[inline]
    pub fn moved(&self, shift: DVec3, turn: DVec3) -> Self {
        let square = (turn.length_squared() / 16.0).fmin(1.0);
        let series = ((square * (62.0 / 2835.0) + 17.0 / 315.0) * square + 2.0 / 15.0) * square + 1.0 / 3.0;
        let half = turn * (0.25 * (series * square + 1.0));
        let step = DQuat::from_vec4((half + half).extend(1.0 - half.length_squared()));
        Self { centre: self.centre + shift, rotation: (step * self.rotation).normalize() }
    }
}

/// How a joint sits on its two bodies.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mount {
    anchors: [DVec3; 2],
    rotations: [DQuat; 2],
    /// One over the cone's half angles, or zero.
    narrowness: DVec2,
    middle: f64,
    /// The frames' origins are locked together, and the linear coordinates are along the world's axes.
    pub is_pinned: bool,
    pub is_radial: bool,
    has_angles: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Placement {
    pub values: [f64; COORDINATES],
    pub directions: [DVec3; COORDINATES],
    /// From each centre of mass to where the joint acts.
    pub arms: [DVec3; 2],
    /// Per radian: how sharply the cone bends where the swing points.
    pub curvature: f64,
}

impl Placement {
    /// How a coordinate's rate follows from each body's velocity.
    #[inline]
    pub(super) fn jacobian(&self, coordinate: usize) -> [Six; 2] {
        let (along, [a, b]) = (self.directions[coordinate], self.arms);
        match coordinate < TWIST {
            true => [join(-along, along.cross(a)), join(along, b.cross(along))],
            false => [join(DVec3::ZERO, -along), join(DVec3::ZERO, along)],
        }
    }
}

impl Mount {
    /// The world, as one of the bodies, is at the origin.
    pub fn new(joints: JointView, id: JointSlot) -> Self {
        let (joint, pivot) = (&joints.list[id], &joints.pivots[id]);
        let low =
            |side: usize| if joint.bodies[side] == BodyIndex::NONE { pivot.world_low.as_dvec3() } else { DVec3::ZERO };
        let anchors = [0, 1].map(|side| pivot.anchors[side].at.as_dvec3() + low(side));
        if joint.is_plain {
            return Self { anchors, is_pinned: true, ..Self::default() };
        }
        let rules = &joints.rules[id];
        Self {
            anchors,
            rotations: joint.rotations.map(|rotation| rotation.as_dquat().normalize()),
            narrowness: rules.cone.as_dvec2(),
            middle: rules.axes[TWIST].middle.into(),
            is_pinned: rules.is_pinned > 0.0,
            is_radial: rules.is_radial > 0.0,
            has_angles: (joint.needs.locks | joint.needs.open()) >> TWIST != 0,
        }
    }

    #[inline(always)]
    pub fn measure(&self, [a, b]: [&Place; 2]) -> Placement {
        let mut placement = Placement::default();
        let arms = [a.rotation * self.anchors[0], b.rotation * self.anchors[1]];
        let (gap, frame) = ((b.centre - a.centre) + (arms[1] - arms[0]), a.rotation * self.rotations[0]);
        let axes = DMat3::from_quat(frame);
        let along = if self.is_pinned {
            DMat3::IDENTITY
        } else if self.is_radial && gap.length_squared() > 1e-12 {
            let outward = gap.normalize();
            let (across, up) = outward.any_orthonormal_pair();
            DMat3::from_cols(outward, across, up)
        } else {
            axes
        };
        for axis in 0..TWIST {
            (placement.values[axis], placement.directions[axis]) = (gap.dot(along.col(axis)), along.col(axis));
        }
        // Directions that turn with A make the joint act on A where B's anchor is.
        placement.arms = [if self.is_pinned || self.is_radial { arms[0] } else { arms[0] + gap }, arms[1]];
        if self.has_angles {
            self.measure_angles([frame, b.rotation * self.rotations[1]], &axes, &mut placement);
        }
        placement
    }

    #[inline(always)]
    fn measure_angles(
        &self,
        frames: [DQuat; 2],
        axes: &DMat3,
        Placement { values, directions, curvature, .. }: &mut Placement,
    ) {
        let turn = frames[0].conjugate() * frames[1];
        let turn = if turn.w < 0.0 { -turn } else { turn };
        // Of half the swing.
        let (cosine, sine) = (DVec2::new(turn.w, turn.x).length(), DVec2::new(turn.y, turn.z).length());
        let twist = if cosine > 1e-9 { DVec2::new(turn.w, turn.x) * cosine.recip() } else { DVec2::X };
        let about = if sine > 1e-9 { twist.rotate(DVec2::new(turn.y, turn.z)) * sine.recip() } else { DVec2::X };
        let swing = 2.0 * angle(sine, cosine);
        values[TWIST] = self.middle + wrap(2.0 * angle(twist.y, twist.x) - self.middle);
        [values[TWIST + 1], values[TWIST + 2]] = (about * swing).to_array();

        let (pointer, cosine) = (frames[1] * DVec3::X, cosine.fmax(LEAST_COSINE));
        let outward = axes.y_axis * about.x + axes.z_axis * about.y;
        let around = pointer.cross(outward) * if sine > 1e-9 { swing / (2.0 * sine * cosine) } else { 1.0 };
        directions[TWIST] = (axes.x_axis + pointer) * (0.5 / (cosine * cosine));
        directions[TWIST + 1] = outward * about.x - around * about.y;
        directions[TWIST + 2] = outward * about.y + around * about.x;

        if self.narrowness != DVec2::ZERO {
            let (edge, slope) = ((about * self.narrowness).length(), about * self.narrowness * self.narrowness);
            let scale = slope.length().recip();
            values[CONE] = (1.0 - edge * swing) * edge * scale;
            *curvature = self.narrowness.element_product().squared() * (edge * scale).squared() * (edge * scale);
            directions[CONE] = (directions[TWIST + 1] * slope.x + directions[TWIST + 2] * slope.y) * -scale;
        }
    }
}

/// The angle of the point (x, y), which is on the right half of the unit circle, in exactly rounded operations.
#[inline(always)]
fn angle(y: f64, x: f64) -> f64 {
    let quarter = y / (x + 1.0 + (2.0 * x + 2.0).sqrt());
    let terms = [17.0, 15.0, 13.0, 11.0, 9.0, 7.0, 5.0, 3.0, 1.0].map(f64::recip);
    4.0 * quarter * terms.into_iter().fold(0.0, |series, term| term - series * (quarter * quarter))
}

/// Brings an angle of under one and a half turns within half a turn of zero.
#[inline]
pub(super) fn wrap(angle: f64) -> f64 {
    if angle.abs() > PI { angle - TAU.copysign(angle) } else { angle }
}
