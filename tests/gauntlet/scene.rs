//! A scene as plain data, and its printed form.

use crate::joint::Joint;
use crate::level::Level;
use crate::room::Room;
use crate::runner::Case;
use crate::shape::Shape;
use crate::simulation::IS_TRACED;
use crate::support::*;
use glam::DQuat;
use std::fmt;
use std::ops::Range;

pub const GRAVITY: DVec3 = dvec3(0.0, -G, 0.0);

#[derive(Clone, Copy, PartialEq)]
pub struct Pose {
    pub position: DVec3,
    pub rotation: DQuat,
}

impl Pose {
    pub const IDENTITY: Self = Self::at(DVec3::ZERO);

    pub const fn at(position: DVec3) -> Self {
        Self { position, rotation: DQuat::IDENTITY }
    }

    pub fn point(self, local: DVec3) -> DVec3 {
        self.position + self.rotation * local
    }

    /// `local`, which is given in this frame, in the frame that this one is given in.
    pub fn compose(self, local: Self) -> Self {
        Self { position: self.point(local.position), rotation: self.rotation * local.rotation }
    }

    pub fn inverse(self) -> Self {
        Self { position: self.rotation.inverse() * -self.position, rotation: self.rotation.inverse() }
    }

    pub fn transform(self) -> TactusTransform {
        posed(self.position, self.rotation.as_quat())
    }
}

/// A collider.
#[derive(Clone, Copy)]
pub struct Part {
    pub shape: Shape,
    pub offset: Pose,
}

/// A dynamic body.
#[derive(Clone)]
pub struct Prop {
    pub parts: Vec<Part>,
    pub pose: Pose,
    pub velocity: DVec3,
    pub spin: DVec3,
    pub density: f64,
    pub friction: f64,
    pub restitution: f64,
    pub is_bullet: bool,
    /// Props of one group do not collide, unless it is 0.
    pub group: u32,
    /// Linear and angular, per second.
    pub damping: f64,
}

impl Prop {
    /// Of a prop with one part, which is a box or round.
    pub fn mass(&self) -> f64 {
        self.density * self.parts[0].shape.volume()
    }

    /// The centre of mass of such a prop, as the scene starts.
    pub fn center(&self) -> DVec3 {
        self.pose.point(self.parts[0].offset.position)
    }

    /// The corners of a box around each part, in the body's frame.
    pub fn corners(&self) -> impl Iterator<Item = DVec3> {
        self.parts.iter().flat_map(|part| part.shape.corners().map(|corner| part.offset.point(corner)))
    }

    /// The radius of a sphere about the origin that holds the prop.
    pub fn reach(&self) -> f64 {
        self.corners().map(DVec3::length).fold(0.0, f64::max)
    }

    /// [`Shape::inner_points`] of each part, in the body's frame.
    pub fn inner_points(&self) -> Vec<Vec<DVec3>> {
        let of_part = |part: &Part| part.shape.inner_points().iter().map(|&point| part.offset.point(point)).collect();
        self.parts.iter().map(of_part).collect()
    }
}

#[derive(Clone, Copy)]
pub enum Ground {
    /// Nothing to rest on, so sleep, which would stop a slow body, is off.
    Space,
    Room(Room),
    Level(&'static Level),
}

#[derive(Clone)]
pub struct Scene {
    /// What happens in it, in a word or two.
    pub title: &'static str,
    pub gravity: DVec3,
    pub ground: Ground,
    pub props: Vec<Prop>,
    pub joints: Vec<Joint>,
    /// Makes the props and joints a ragdoll in this `TACTUS_RAGDOLL_*`.
    pub ragdoll_mode: Option<u32>,
    /// One line that stands for the props of an assembly; empty if the props are loose.
    pub summary: String,
    /// Where the whole scene, with its gravity, is put in the solver's world.
    pub placement: Pose,
}

impl Scene {
    pub fn new(title: &'static str, ground: Ground, props: Vec<Prop>) -> Self {
        let gravity = if let Ground::Space = ground { DVec3::ZERO } else { GRAVITY };
        Self {
            title,
            gravity,
            ground,
            props,
            joints: Vec::new(),
            ragdoll_mode: None,
            summary: String::new(),
            placement: Pose::IDENTITY,
        }
    }

    /// Whether the props are jointed or stacked, so that none can be left out.
    pub fn is_assembly(&self) -> bool {
        !self.summary.is_empty()
    }
}

impl Case for Scene {
    fn prop_count(&self) -> usize {
        self.props.len()
    }

    fn without(&self, props: Range<usize>) -> Option<Self> {
        (!self.is_assembly()).then(|| {
            let mut smaller = self.clone();
            smaller.props.drain(props);
            smaller
        })
    }

    fn environment(&self) -> String {
        match (self.ground, std::env::var("TACTUS_LEVELS")) {
            (Ground::Level(_), Ok(list)) if !list.is_empty() => format!("TACTUS_LEVELS='{list}' "),
            _ => String::new(),
        }
    }
}

impl fmt::Display for Pose {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "at {:.4}", self.position)?;
        if self.rotation != DQuat::IDENTITY {
            write!(f, " turned {:.4}", self.rotation)?;
        }
        Ok(())
    }
}

impl fmt::Display for Prop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { pose, velocity, spin, density, friction, restitution, .. } = self;
        writeln!(f, "{pose}, velocity {velocity:.3}, spin {spin:.3}")?;
        let bullet = if self.is_bullet { ", bullet" } else { "" };
        write!(f, "    density {density:.0}, friction {friction:.2}, restitution {restitution:.3}{bullet}")?;
        for part in &self.parts {
            write!(f, "\n    {:?} of size {:.4}", part.shape.kind, part.shape.size)?;
            if part.offset != Pose::IDENTITY {
                write!(f, " {}", part.offset)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.ground {
            Ground::Space => write!(f, "  {} in space, gravity {}", self.title, self.gravity)?,
            Ground::Room(room) => write!(f, "  {} in {room:.4?}", self.title)?,
            Ground::Level(level) => write!(f, "  {} in {}", self.title, level.name)?,
        }
        if self.placement != Pose::IDENTITY {
            write!(f, ", placed {}", self.placement)?;
        }
        if self.is_assembly() {
            write!(f, "\n  {}", self.summary)?;
            if !*IS_TRACED {
                return Ok(());
            }
        }
        self.props.iter().enumerate().try_for_each(|(i, prop)| write!(f, "\n  prop {i} {prop}"))?;
        self.joints.iter().try_for_each(|joint| write!(f, "\n  joint: {joint}"))
    }
}
