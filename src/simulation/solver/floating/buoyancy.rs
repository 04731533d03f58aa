//! The fluids' hold on a body at one pose: their force, how that changes as the body moves, and their drag.

use crate::base::BodyIndex;
use crate::geometry::{Gauge, Moments, Wetted};
use crate::math::{Pose, Screw, Spatial, crossing, outer, turn_by};
use crate::simulation::solver::input::SolverInput;
use crate::simulation::solver::step::Step;
use crate::simulation::world::{Body, Dip, State};
use glam::{DMat3, DVec3, Quat};

/// The share of its draught, or of its freeboard, by which a body may rise or sink before it is measured again. With
/// more, a round one bobs on a false spring; with less, calm water costs more than one measure a step.
const TRUSTED: f64 = 0.1;

/// Rolling on the surface is damped by this many times what the linear drag gives at the wetted patch. With less, large
/// round floats roll on for long; with more, buoys are slow to stand up.
const ROLLING: f64 = 2.0;

/// Metres. A body rights itself at a pace that falls with the root of its size. Past this radius, so does the linear drag
/// on its spin. With more, a large block creeps to its rest for a minute; with less, a barge is slow to stop turning.
const STATELY: f64 = 2.0;

/// All that stays the same for a body through a step.
pub(super) struct Setting<'a> {
    input: &'a SolverInput<'a>,
    pub body: &'a Body,
    pub state: &'a State,
    dips: &'a [Dip],
    pub up: DVec3,
    /// m/s², with the body's scale.
    pub gravity: f64,
    pub seconds: f64,
    pub sub_step_seconds: f64,
}

impl<'a> Setting<'a> {
    pub fn of(input: &'a SolverInput<'a>, step: &'a Step, index: BodyIndex) -> Self {
        let (body, ambience) = (&input.bodies[index], &input.volumes.ambiences[&index]);
        let fall = (ambience.climate.gravity.unwrap_or(step.settings.gravity) * body.settings.gravity_scale).as_dvec3();
        Self {
            input,
            body,
            state: &step.states[index],
            dips: &input.volumes.dips[ambience.dips.clone()],
            up: (-fall).normalize_or(DVec3::Y),
            gravity: fall.length(),
            seconds: step.seconds.into(),
            sub_step_seconds: step.sub_step_seconds.into(),
        }
    }
}

/// An instant in the step, and how far a body has moved and turned by then.
#[derive(Clone, Copy, Default)]
pub(super) struct Stance {
    pub time: f64,
    pub way: Screw,
}

/// One fluid's resistance to the body's motion through it. Volumes that are alike count as one.
pub(super) struct Drag {
    density: f64,
    pub flow: Screw,
    /// That of the displaced fluid, and 1/s.
    inertia: Spatial,
    rate: f64,
    /// The drag for each unit of velocity that does not grow with speed.
    linear: Spatial,
    /// Times `speed`, the quadratic drag for each unit of velocity.
    pub form: Spatial,
    pub speed: f64,
}

impl Drag {
    /// The root mean square, over the displaced fluid, of the body's speed through it.
    pub fn speed_at(&self, velocity: Screw) -> f64 {
        let relative = velocity - self.flow;
        (relative.dot(self.inertia * relative) / self.inertia.linear.x_axis.x).max(0.0).sqrt()
    }

    pub fn damping(&self) -> Spatial {
        let mut damping = self.linear;
        damping += self.form * self.speed;
        damping
    }

    /// Once all its parts are added. Only the `share` of the drag on spin about their centroid is kept.
    fn conclude(&mut self, share: f64) {
        let Spatial { linear, cross, angular } = self.inertia;
        let of_centroid = cross.transpose() * cross * linear.x_axis.x.recip();
        self.linear = Spatial { linear, cross, angular: of_centroid + (angular - of_centroid) * share } * self.rate;
    }
}

/// Sums over the wetted parts, each weighed by its density.
struct Sums {
    displaced: Moments,
    waterplane: Moments,
    damping_ratio: f64,
    rate: f64,
    motion: Screw,
    flow: Screw,
    /// These two are not weighed.
    volume: f64,
    area: f64,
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
        let (zero, [motion, flow]) = (Moments::ZERO, [Screw::ZERO; 2]);
        let mut sums = Sums {
            displaced: zero,
            waterplane: zero,
            damping_ratio: 0.0,
            rate: 0.0,
            motion,
            flow,
            volume: 0.0,
            area: 0.0,
        };
        let (mut whole, mut clearance, colliders) = (0.0, f64::INFINITY, setting.input.colliders);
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
            clearance = clearance.min(gauge.measure(&solid.settings.shape, &pose, regions, setting.up, visit));
            whole += f64::from(solid.settings.shape.mass_properties(1.0).mass);
        }
        self.stance = stance;
        self.conclude(setting, &sums);
        self.waves.angular += spin_drag(setting, &sums, rotation, 1.0 - sums.volume / whole);
        if self.mass == 0.0 {
            self.motion = setting.dips[0].motion;
        }
        self.range = match clearance > 0.0 {
            true => clearance,
            false if sums.area * f64::from(setting.state.radius) > 1e-6 * sums.volume => {
                TRUSTED * sums.volume.min(whole - sums.volume).max(0.0) / sums.area
            }
            false => TRUSTED * f64::from(setting.body.thickness) * sums.volume / whole,
        };
    }

    fn add(&mut self, setting: &Setting, dip: &Dip, wetted: &Wetted, sums: &mut Sums) {
        let Some(volume) = setting.input.volumes.get(dip.sensor).filter(|_| wetted.solid.size > 0.0) else { return };
        let density = f64::from(volume.def.fluid_density);
        let (mass, rate) = (density * wetted.solid.size, f64::from(volume.def.linear_drag));
        sums.displaced.add(&wetted.solid, density);
        sums.waterplane.add(&wetted.waterplane, density);
        sums.damping_ratio += mass * f64::from(volume.def.bobbing_damping_ratio);
        sums.rate += mass * rate;
        sums.motion += dip.motion * mass;
        sums.flow += dip.flow * mass;
        (sums.volume, sums.area) = (sums.volume + wetted.solid.size, sums.area + wetted.waterplane.size);

        // Half of ½ ρ C v² A is pressure on the front, and half is suction at the back.
        let (inertia, form) =
            (wetted.solid.inertia() * density, wetted.skin * (0.25 * density * f64::from(volume.def.drag)));
        match self.drags.iter_mut().find(|drag| (drag.density, drag.flow, drag.rate) == (density, dip.flow, rate)) {
            Some(drag) => {
                drag.inertia += inertia;
                drag.form += form;
            }
            None => self.drags.push(Drag {
                density,
                flow: dip.flow,
                inertia,
                rate,
                linear: Spatial::ZERO,
                form,
                speed: 0.0,
            }),
        }
    }

    fn conclude(&mut self, &Setting { up, gravity, state, .. }: &Setting, sums: &Sums) {
        let (mass, rise) = (sums.displaced.size, sums.displaced.first.dot(up));
        let mean = if mass > 0.0 { mass.recip() } else { 0.0 };
        (self.mass, self.motion, self.flow) = (mass, sums.motion * mean, sums.flow * mean);
        let share = (1.0 + f64::from(state.radius) / STATELY).sqrt().recip();
        self.drags.iter_mut().for_each(|drag| drag.conclude(share));
        self.force = Screw { linear: up * mass, angular: sums.displaced.first.cross(up) } * gravity;
        let plane = steadying_part(&sums.waterplane, rise.min(0.0), up, state.radius.into());
        self.stiffness = plane.inertia_along(up) * gravity;
        // A floating body weighs what it displaces, with its cargo, and so bobs at this many radians a second.
        let frequency = (gravity * plane.size * mean).sqrt();
        self.waves = self.stiffness * if frequency > 0.0 { 2.0 * sums.damping_ratio * mean / frequency } else { 0.0 };
        // Buoyancy that acts above the centre of mass makes a pendulum.
        self.stiffness.angular += (DMat3::IDENTITY - outer(up, up)) * (gravity * rise.max(0.0));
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
