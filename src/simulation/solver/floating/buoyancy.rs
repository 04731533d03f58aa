//! The fluids' hold on a body at one pose: their force, how that changes as the body moves, and their drag.

use super::drag::Drag;
use super::setting::Setting;
use crate::geometry::{Gauge, Moments, Wetted};
use crate::math::{Pose, Quat, Real, Screw, Spatial, crossing, outer, turn_by};
use crate::simulation::world::Dip;
use glam::{DMat3, DVec3};

/// The share of its draught, or of its freeboard, by which a body may rise or sink before it is measured again. With
/// more, a round one bobs on a false spring; with less, calm water costs more than one measure a step.
const TRUSTED: f64 = 0.1;

/// Rolling on the surface is damped by this many times what the linear drag gives at the wetted patch. With less, large
/// round floats roll on for long; with more, buoys are slow to stand up.
const ROLLING: f64 = 2.0;

/// An instant in the step, and how far a body has moved and turned by then.
#[derive(Clone, Copy, Default)]
pub(super) struct Stance {
    pub time: f64,
    pub way: Screw,
}

/// Sums over the wetted parts, each weighed by its density.
struct Sums {
    displaced: Moments,
    waterplane: Moments,
    damping_ratio: f64,
    rate: f64,
    motion: Screw,
    flow: Screw,
    /// The greatest of those densities.
    densest: f64,
}

impl Sums {
    const NONE: Self = Self {
        displaced: Moments::ZERO,
        waterplane: Moments::ZERO,
        damping_ratio: 0.0,
        rate: 0.0,
        motion: Screw::ZERO,
        flow: Screw::ZERO,
        densest: f64::MIN_POSITIVE,
    };
}

pub(super) struct Buoyancy {
    stance: Stance,
    pub force: Screw,
    pub stiffness: Spatial,
    /// The damping of motion through the surface, which would make waves, and of rolling on it.
    pub waves: Spatial,
    pub drags: Vec<Drag>,
    /// Kilograms of fluid that are displaced, and the mean velocity of their sensors and of themselves.
    pub mass: f64,
    pub motion: Screw,
    pub flow: Screw,
    /// Metres that a point may rise or sink while this holds.
    range: f64,
}

impl Default for Buoyancy {
    fn default() -> Self {
        let (stance, drags, [force, motion, flow]) = (Stance::default(), Vec::new(), [Screw::ZERO; 3]);
        Self {
            stance,
            force,
            stiffness: Spatial::ZERO,
            waves: Spatial::ZERO,
            drags,
            mass: 0.0,
            motion,
            flow,
            range: -1.0,
        }
    }
}

impl Buoyancy {
    pub fn forget(&mut self) {
        self.range = -1.0;
    }

    /// The body's move since it was measured, as the fluid sees it.
    fn way_to(&self, stance: Stance) -> Screw {
        stance.way - self.stance.way - self.motion * (stance.time - self.stance.time)
    }

    pub fn holds_at(&self, setting: &Setting, stance: Stance) -> bool {
        let Screw { linear, angular } = self.way_to(stance);
        linear.dot(setting.up).abs() + angular.cross(setting.up).length() * f64::from(setting.body.lever) <= self.range
    }

    pub fn force_at(&self, stance: Stance) -> Screw {
        self.force - self.stiffness * self.way_to(stance)
    }

    pub fn measure(&mut self, setting: &Setting, stance: Stance, gauge: &mut Gauge) {
        let mut sums = Sums::NONE;
        let (mut whole, mut clearance, colliders) = (0.0, f64::INFINITY, setting.colliders);
        let rotation = turn_by(stance.way.angular.as_vec3()) * setting.state.rotation;
        self.drags.clear();
        for dips in setting.dips.chunk_by(|a, b| a.solid == b.solid) {
            let solid = &colliders[dips[0].solid];
            let pose = Pose { position: DVec3::ZERO, rotation } * solid.offset_from_centre(setting.state.local_centre);
            let regions = dips.iter().map(|dip| {
                let position = dip.pose.position + dip.motion.linear * stance.time - stance.way.linear;
                (&*colliders[dip.sensor].settings.shape, Pose { position, ..dip.pose })
            });
            let visit = &mut |at: usize, wetted: &Wetted| self.add(setting, &dips[at], wetted, &mut sums);
            clearance = clearance.fmin(gauge.measure(&solid.settings.shape, &pose, regions, setting.up, visit));
            whole += f64::from(solid.settings.shape.mass_properties(1.0).mass);
        }
        self.stance = stance;
        self.conclude(setting, &sums);
        self.drags.iter_mut().for_each(|drag| drag.conclude(setting, rotation));
        // Air over water is next to nothing.
        let (volume, area) = (sums.displaced.size / sums.densest, sums.waterplane.size / sums.densest);
        self.waves.angular += spin_drag(setting, &sums, rotation, 1.0 - volume / whole);
        if self.mass == 0.0 {
            self.motion = setting.dips[0].motion;
        }
        self.range = match clearance > 0.0 {
            true => clearance,
            false if area * f64::from(setting.state.radius) > 1e-6 * volume => {
                TRUSTED * volume.fmin(whole - volume).fmax(0.0) / area
            }
            false => TRUSTED * f64::from(setting.body.thickness) * volume / whole,
        };
    }

    fn add(&mut self, setting: &Setting, dip: &Dip, wetted: &Wetted, sums: &mut Sums) {
        let Some(volume) = setting.volumes.get(dip.sensor).filter(|_| wetted.solid.size > 0.0) else { return };
        let density = f64::from(volume.def.fluid_density);
        let (mass, rate) = (density * wetted.solid.size, f64::from(volume.def.linear_drag));
        sums.displaced.add(&wetted.solid, density);
        sums.waterplane.add(&wetted.waterplane, density);
        sums.damping_ratio += mass * f64::from(volume.def.bobbing_damping_ratio);
        sums.rate += mass * rate;
        sums.motion += dip.motion * mass;
        sums.flow += dip.flow * mass;
        sums.densest = sums.densest.fmax(density);
        let drag = Drag::new(&volume.def, dip.flow, wetted);
        if !self.drags.iter_mut().any(|known| known.absorb(&drag)) {
            self.drags.push(drag);
        }
    }

    fn conclude(&mut self, &Setting { up, gravity, state, .. }: &Setting, sums: &Sums) {
        let (mass, rise) = (sums.displaced.size, sums.displaced.first.dot(up));
        let mean = if mass > 0.0 { mass.recip() } else { 0.0 };
        (self.mass, self.motion, self.flow) = (mass, sums.motion * mean, sums.flow * mean);
        self.force = Screw { linear: up * mass, angular: sums.displaced.first.cross(up) } * gravity;
        let plane = steadying_part(&sums.waterplane, rise.fmin(0.0), up, state.radius.into());
        self.stiffness = plane.inertia_along(up) * gravity;
        // A floating body weighs what it displaces, with its cargo, and so bobs at this many radians a second.
        let frequency = (gravity * plane.size * mean).sqrt();
        self.waves = self.stiffness * if frequency > 0.0 { 2.0 * sums.damping_ratio * mean / frequency } else { 0.0 };
        // Buoyancy that acts above the centre of mass makes a pendulum.
        self.stiffness.angular += (DMat3::IDENTITY - outer(up, up)) * (gravity * rise.fmax(0.0));
    }
}

/// Drag on a small wetted patch would leave a light body to roll on the surface, or to twirl on the patch. So, as far as
/// it is `dry`, it is also damped about the patch's arm, and by its own spread of mass.
fn spin_drag(&Setting { body, .. }: &Setting, sums: &Sums, rotation: Quat, dry: f64) -> DMat3 {
    if sums.displaced.size == 0.0 {
        return DMat3::ZERO;
    }
    let (lever, axes) = (
        crossing(sums.displaced.first / sums.displaced.size),
        DMat3::from_quat((rotation * body.rotor.axes).as_dquat()),
    );
    let spread =
        axes.mul_diagonal_scale(f64::from(body.inverse_mass) / body.rotor.inverse.as_dvec3()) * axes.transpose();
    (lever * lever.transpose() * ROLLING + spread) * (sums.rate * dry * dry * dry)
}

/// A waterplane with `rise` added to its second moments, as in a ship's metacentric height, and then with nothing that
/// would capsize the body. Only that is safe to solve implicitly. No part of it is beyond `radius`.
fn steadying_part(plane: &Moments, rise: f64, up: DVec3, radius: f64) -> Moments {
    if plane.size <= 0.0 {
        return Moments::ZERO;
    }
    let centre = (plane.first / plane.size).clamp_length_max(radius);
    let (spread, (x, y)) = (plane.shifted(-centre).second, up.any_orthonormal_pair());
    let [xx, yy] = [x, y].map(|axis| (axis.dot(spread * axis) + rise).clamp(0.0, plane.size * radius * radius));
    let xy = x.dot(spread * y).clamp(-(xx * yy).sqrt(), (xx * yy).sqrt());
    let second = outer(x, x * xx + y * xy) + outer(y, x * xy + y * yy);
    Moments { size: plane.size, first: DVec3::ZERO, second }.shifted(centre)
}
