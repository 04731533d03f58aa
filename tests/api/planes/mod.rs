//! Infinite planes. Most tests run both at a level plane's origin, and 100 km from that of a tilted one.

mod bodies;
mod company;
mod queries;

use crate::props::plane;
use crate::support::*;
use glam::DQuat;

/// A place on a plane, with the plane's axes.
#[derive(Clone, Copy, Debug)]
struct Site {
    /// The plane's own.
    transform: TactusTransform,
    axes: DQuat,
    position: DVec3,
}

impl Site {
    fn new(rotation: Quat, origin: DVec3, [x, z]: [f64; 2]) -> Self {
        let axes = rotation.as_dquat().normalize();
        Self { transform: posed(origin, rotation), axes, position: origin + axes * dvec3(x, 0.0, z) }
    }

    fn all() -> [Self; 3] {
        let tilt = Quat::from_scaled_axis(vec3(0.3, 0.9, -0.4));
        [
            Self::new(Quat::IDENTITY, DVec3::ZERO, [0.0, 0.0]),
            Self::new(Quat::IDENTITY, dvec3(0.0, 3.0, 0.0), [1e5, -1e5]),
            Self::new(tilt, dvec3(5.0, -7.0, 11.0), [-8e4, 6e4]),
        ]
    }

    fn point(self, x: f64, y: f64, z: f64) -> DVec3 {
        self.position + self.axes * dvec3(x, y, z)
    }

    fn at(self, x: f64, y: f64, z: f64) -> TactusTransform {
        posed(self.point(x, y, z), rotation_of(self.transform))
    }

    fn vector(self, x: f64, y: f64, z: f64) -> TactusVec3 {
        (self.axes * dvec3(x, y, z)).as_vec3().into()
    }

    fn local(self, point: DVec3) -> DVec3 {
        self.axes.conjugate() * (point - self.position)
    }

    fn local_point(self, TactusPosition { x, y, z }: TactusPosition) -> DVec3 {
        self.local(dvec3(x, y, z))
    }

    fn local_vector(self, TactusVec3 { x, y, z }: TactusVec3) -> DVec3 {
        self.axes.conjugate() * vec3(x, y, z).as_dvec3()
    }

    /// With no plane yet. Gravity is straight into the plane, less a `slope` in radians that falls toward +x.
    fn space(self, mode: u32, slope: f64) -> World<'static> {
        World::with(|def| {
            (def.sync_mode, def.report_all_contacts) = (mode, 1);
            def.gravity = self.vector(G * slope.sin(), -G * slope.cos(), 0.0);
        })
    }

    fn world(self, mode: u32, slope: f64) -> World<'static> {
        let world = self.space(mode, slope);
        world.add(TACTUS_BODY_STATIC, plane(), self.transform);
        world
    }
}

fn sites_and_modes() -> impl Iterator<Item = (Site, u32)> {
    Site::all().into_iter().flat_map(|site| MODES.map(|mode| (site, mode)))
}

fn run(world: &World, seconds: f64) {
    (0..(seconds / H).round() as u32).for_each(|_| world.update(H));
    world.complete();
}

#[track_caller]
fn near_point(actual: DVec3, expected: DVec3, tolerance: f64) {
    assert!(actual.distance(expected) <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
