//! How a body lies in the volumes around it, at the poses that the host reads.

use super::kinematics::Kinematics;
use super::queries::QueryTrees;
use super::store::Store;
use crate::base::{BodyIndex, ColliderIndex};
use crate::exchange::filter::meeting;
use crate::exchange::{Climate, PlacedVolume, Volume};
use crate::geometry::{Gauge, Moments, Wetted};
use crate::math::Pose;
use glam::{DVec3, Vec3};

pub(crate) struct Immersion {
    /// The body's centre of mass, which the moments are about.
    pub origin: DVec3,
    pub climate: Climate,
    pub submerged: Moments,
    /// m³, of the body's solid colliders.
    pub whole: f64,
    /// Of the fluid that it displaces.
    pub mass: f64,
    momentum: DVec3,
    /// The sensor that most of that mass is from.
    pub fluid: Option<ColliderIndex>,
}

impl Immersion {
    pub fn fraction(&self) -> f32 {
        if self.whole > 0.0 { (self.submerged.size / self.whole).clamp(0.0, 1.0) as f32 } else { 0.0 }
    }

    pub fn flow(&self) -> Vec3 {
        if self.mass > 0.0 { (self.momentum / self.mass).as_vec3() } else { Vec3::ZERO }
    }

    fn add(&mut self, fluid: &PlacedVolume, Wetted { solid, .. }: &Wetted) -> f64 {
        let density = f64::from(fluid.volume.def.fluid_density);
        self.submerged.add(solid, 1.0);
        self.mass += density * solid.size;
        self.momentum += (fluid.flow().as_dvec3() * solid.size + fluid.spin.as_dvec3().cross(solid.first)) * density;
        density * solid.size
    }
}

/// It holds only memory to work in.
#[derive(Default)]
pub(crate) struct Sounder {
    gauge: Gauge,
    /// The volumes near one collider, and those near any, in order of rank.
    near: Vec<(ColliderIndex, Volume)>,
    all: Vec<(ColliderIndex, Volume)>,
    /// The mass that each part displaces.
    shares: Vec<(ColliderIndex, f64)>,
}

/// All that finding an immersion reads.
#[derive(Clone, Copy)]
pub(crate) struct Waters<'a> {
    pub(super) store: &'a Store,
    pub(super) kinematics: &'a Kinematics,
    pub(super) trees: &'a QueryTrees,
}

impl<'a> Waters<'a> {
    pub fn immersion(&self, body: BodyIndex, sounder: &mut Sounder) -> Immersion {
        let (store, pose) = (self.store, self.store.pose(body));
        let centre = if store.is_character(body) {
            store.collider_def(store.capsule_of(body)).settings.offset.translation
        } else {
            store.balance(body).centre
        };
        let mut immersion = Immersion {
            origin: pose.transform_point(centre),
            climate: Climate::default(),
            submerged: Moments::ZERO,
            whole: 0.0,
            mass: 0.0,
            momentum: DVec3::ZERO,
            fluid: None,
        };
        sounder.all.clear();
        sounder.shares.clear();
        for solid in store.colliders_of(body).filter(|&collider| !store.is_sensor(collider)) {
            immersion.whole += f64::from(store.shape(solid).mass_properties(1.0).mass);
            self.immerse(solid, &mut immersion, sounder);
        }
        sounder.all.sort_unstable_by_key(|(_, volume)| volume.rank());
        immersion.climate = Climate::of(sounder.all.iter().map(|each| self.place(each, immersion.origin)));
        sounder.shares.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let fluids = sounder.shares.chunk_by(|a, b| a.0 == b.0);
        let fluids = fluids.map(|parts| (parts[0].0, parts.iter().map(|part| part.1).sum::<f64>()));
        immersion.fluid = fluids.filter(|fluid| fluid.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|fluid| fluid.0);
        immersion
    }

    fn immerse(&self, solid: ColliderIndex, immersion: &mut Immersion, sounder: &mut Sounder) {
        let Sounder { gauge, near, all, shares } = sounder;
        let (store, origin) = (self.store, immersion.origin);
        let (shape, pose) = (store.shape(solid), store.collider_pose(solid));
        near.clear();
        self.trees.for_each_near(&shape.bounds(&pose), |sensor| {
            let acts =
                store.is_sensor(sensor) && meeting(store.candidate(sensor), store.candidate(solid), store).is_some();
            near.extend(store.volume(sensor).filter(|_| acts).map(|&volume| (sensor, volume)));
        });
        all.extend_from_slice(near);
        near.retain(|(_, volume)| volume.is_fluid());
        near.sort_unstable_by_key(|(_, volume)| volume.rank());
        let regions = near.iter().map(|each| self.place(each, origin)).map(|fluid| (fluid.shape, fluid.pose));
        let up = -store.settings().gravity.as_dvec3().normalize_or(DVec3::NEG_Y);
        gauge.measure(shape, &Pose { position: pose.position - origin, ..pose }, regions, up, &mut |at, wetted| {
            shares.push((near[at].0, immersion.add(&self.place(&near[at], origin), wetted)));
        });
    }

    fn place<'b>(&self, (sensor, volume): &'b (ColliderIndex, Volume), origin: DVec3) -> PlacedVolume<'b>
    where
        'a: 'b,
    {
        let (store, pose) = (self.store, self.store.collider_pose(*sensor));
        let body = store.collider_body(*sensor);
        PlacedVolume {
            volume,
            shape: store.shape(*sensor),
            pose: Pose { position: pose.position - origin, ..pose },
            velocity: self.kinematics.velocity_at(store, body, origin),
            spin: store.state(body).angular_velocity,
        }
    }
}
