//! What a carrier carries, as plain data in its frame.

use crate::scene::Pose;
use crate::support::*;
use std::ops::Range;

/// Those of a default character.
pub const RADIUS: f64 = 0.3;
pub const HEIGHT: f64 = 1.8;

#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub center: DVec3,
    pub half: DVec3,
    /// A turn about z.
    pub tilt: f64,
}

impl Block {
    pub fn new(center: DVec3, half: DVec3) -> Self {
        Self { center, half, tilt: 0.0 }
    }

    pub fn pose(self) -> Pose {
        Pose { position: self.center, rotation: glam::DQuat::from_rotation_z(self.tilt) }
    }

    /// Negative inside.
    pub fn distance(self, point: DVec3) -> f64 {
        let beyond = self.pose().inverse().point(point).abs() - self.half;
        beyond.max(DVec3::ZERO).length() + beyond.max_element().min(0.0)
    }
}

/// What a character does. Times are in seconds from the start.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub walk: DVec3,
    pub walks: Range<f64>,
    pub jumps_at: Option<f64>,
    /// It meets edges, which lift it faster than it walks.
    pub climbs: bool,
    pub is_hooked: bool,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// A knock is a time and a change of velocity.
    Prop {
        velocity: DVec3,
        knock: Option<(f64, DVec3)>,
    },
    Character(Script),
    /// No parent is the carrier. It slides by `slide` in the first second.
    Attachment {
        parent: Option<usize>,
        slide: DVec3,
        released_at: Option<f64>,
    },
}

/// A box or a character.
#[derive(Clone, Debug)]
pub struct Thing {
    pub role: &'static str,
    pub kind: Kind,
    /// A character's centre is at its feet.
    pub block: Block,
    /// The half extents of a sensor around its origin.
    pub sensor: Option<DVec3>,
}

impl Thing {
    pub fn is_character(&self) -> bool {
        matches!(self.kind, Kind::Character(_))
    }

    /// Its parent at `time`, if it is attached then.
    pub fn holder(&self, time: f64) -> Option<Option<usize>> {
        let Kind::Attachment { parent, released_at, .. } = self.kind else { return None };
        released_at.is_none_or(|release| time < release).then_some(parent)
    }

    pub fn is_dynamic(&self, time: f64) -> bool {
        !self.is_character() && self.holder(time).is_none()
    }

    /// A box's corners, or points on a capsule's axis.
    pub fn points(&self, pose: Pose) -> [DVec3; 8] {
        std::array::from_fn(|i| {
            let side = |bit: usize| if i & bit == 0 { -1.0 } else { 1.0 };
            pose.point(match self.kind {
                Kind::Character(_) => DVec3::Y * (RADIUS + (HEIGHT - 2.0 * RADIUS) * i as f64 / 7.0),
                _ => self.block.half * dvec3(side(1), side(2), side(4)),
            })
        })
    }

    /// The furthest that any of its points is from one pose to the other. A character stays upright, so its feet do.
    pub fn distance(&self, a: Pose, b: Pose) -> f64 {
        if self.is_character() {
            return a.position.distance(b.position);
        }
        farthest(&self.points(a), &self.points(b))
    }
}

pub fn farthest(a: &[DVec3], b: &[DVec3]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a.distance(*b)).max_by(f64::total_cmp).unwrap_or(0.0)
}

/// A ball joint, a fixed joint, or a hinge about z.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub kind: u32,
    /// No parent is the carrier.
    pub parent: Option<usize>,
    pub child: usize,
    pub anchor: DVec3,
}

/// A square of cloth that hangs from its top edge, which is along z.
#[derive(Clone, Copy, Debug)]
pub struct Banner {
    /// No holder is the carrier.
    pub holder: Option<usize>,
    pub top: DVec3,
    pub side: f64,
    /// The angle from which it starts to swing.
    pub tilt: f64,
}
