//! A sensor's volume, and the rule for overlaps. Bodies, characters and cloth all ask it.

use crate::api::VolumeDef;
use crate::base::Image;
use crate::geometry::Shape;
use crate::math::Pose;
use glam::{DVec3, Vec3};
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, Image)]
pub(crate) struct Volume {
    pub def: VolumeDef,
    /// A solver counts the changes to its volumes. These are the one that made this, and the last one to it.
    pub made: u64,
    pub edited: u64,
}

impl Volume {
    /// The least wins. No two volumes have the same.
    pub fn rank(&self) -> Reverse<(u32, u64)> {
        Reverse((self.def.priority, self.made))
    }

    pub fn is_fluid(&self) -> bool {
        self.def.fluid_density > 0.0
    }

    pub fn damps(&self) -> bool {
        self.def.linear_damping > 0.0 || self.def.angular_damping > 0.0
    }
}

/// A volume where its sensor is, with that as seen from some origin near the thing that it acts on.
#[derive(Clone, Copy)]
pub(crate) struct PlacedVolume<'a> {
    pub volume: &'a Volume,
    pub shape: &'a Shape,
    pub pose: Pose,
    /// Of the sensor's own motion, at the origin.
    pub velocity: Vec3,
    pub spin: Vec3,
}

impl PlacedVolume<'_> {
    pub fn contains(&self, point: Vec3) -> bool {
        self.shape.contains(self.pose.far_local_point(point.as_dvec3()).as_vec3())
    }

    /// At the origin.
    pub fn flow(&self) -> Vec3 {
        self.velocity + self.pose.rotation * self.volume.def.current
    }

    fn gravity(&self) -> Vec3 {
        let VolumeDef { gravity, attraction, .. } = self.volume.def;
        self.pose.rotation * gravity + self.pose.position.normalize_or(DVec3::ZERO).as_vec3() * attraction
    }
}

/// What zones do at one point.
#[derive(Clone, Copy, Default, PartialEq, Image)]
pub(crate) struct Climate {
    /// None leaves the solver's.
    pub gravity: Option<Vec3>,
    /// Linear and angular: the rates, and the velocities that they draw towards.
    pub damping: [f32; 2],
    pub flow: [Vec3; 2],
}

impl Climate {
    /// At the origin of `volumes`, which are in order of rank.
    pub fn of<'a>(volumes: impl Iterator<Item = PlacedVolume<'a>> + Clone) -> Self {
        let first =
            |has: fn(&Volume) -> bool| volumes.clone().find(|each| has(each.volume) && each.contains(Vec3::ZERO));
        let gravity = first(|volume| volume.def.has_gravity).map(|zone| zone.gravity());
        first(Volume::damps).map_or(Self { gravity, ..Self::default() }, |zone| Self {
            gravity,
            damping: [zone.volume.def.linear_damping, zone.volume.def.angular_damping],
            flow: [zone.flow(), zone.spin],
        })
    }
}
