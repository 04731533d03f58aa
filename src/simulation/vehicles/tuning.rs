//! Works out what a definition leaves open, from the body's mass and shape and from where its wheels are.

use super::suspension::Spring;
use super::wheel::{Build, Wheel};
use crate::api::WheelDef;
use crate::base::Image;
use crate::exchange::VehicleSetup;
use crate::math::{Real, Vec3A};
use crate::simulation::world::World;
use glam::{DMat2, Vec2, Vec3};
use std::f32::consts::TAU;

/// m/s². Under the first, the host must be giving gravity by zones or forces, and it is taken to be the second. That is
/// also what an engine gives in first gear, unless the host sizes it.
const LEAST_GRAVITY: f32 = 0.1;
const USUAL_GRAVITY: f32 = 9.81;
/// A wheel's inertia, as a mass at its rim, over its share of the body's.
const RIM_SHARE: f32 = 0.02;
/// `peak_slip` ahead of the centre of mass, and behind it. The stiffer rear makes a vehicle understeer.
const PEAK_SLIPS: [f32; 2] = [0.1, 0.065];
/// Metres of travel that take a kerb without reaching the stop.
const KERB: f32 = 0.12;
/// The share of the travel by which a spring sags under its load.
const SAG: f32 = 0.6;
/// Springs are this many times as stiff in roll, and in pitch, as would just hold the body up.
const UPRIGHTNESS: [f32; 2] = [15.0, 8.0];
/// The share of what would tip a vehicle over that its aids allow: sideways, and end over end.
const TIP_MARGINS: [f32; 2] = [0.93, 0.85];

/// What the body's mass and gravity were when it was tuned.
type Source = (f32, Vec3, f32);

#[derive(Clone, Copy, Debug, Default, Image)]
pub(super) struct Tuning {
    source: Option<Source>,
    /// Forward, sideways and up, in the body's frame.
    pub axes: [Vec3A; 3],
    pub mass: f32,
    pub gravity: f32,
    /// Of the centre of mass over the ground.
    pub height: f32,
    /// From the last wheel to the first, and from one side to the other.
    pub span: Vec2,
    /// Forward and sideways from the centre of mass: the middle of the axle that it turns about.
    pub pivot: Vec2,
    /// The steered wheel that is farthest from that axle.
    pub leader: Option<usize>,
    /// The last wheel.
    pub rear: Build,
    /// It has wheels along both sides, and steers none.
    pub is_tracked: bool,
    pub is_single_track: bool,
    /// The most force over load with which it can turn, brake and speed up without tipping.
    pub most_turn: f32,
    pub most_pull: [f32; 2],
    pub max_torque: f32,
    pub final_drive: f32,
    /// The mean of the driven wheels'.
    pub radius: f32,
    /// The centre and the half extents of a box, in the body's frame, that holds the wheels through all their travel.
    pub extent: [Vec3A; 2],
}

impl Tuning {
    pub fn outdate(&mut self) {
        self.source = None;
    }

    /// Returns whether it was out of date.
    pub fn update(&mut self, world: &World, setup: &VehicleSetup, wheels: &mut [Wheel]) -> bool {
        let body = &world.bodies[setup.body];
        let gravity = world.settings.gravity.length() * body.settings.gravity_scale.abs();
        let gravity = if gravity < LEAST_GRAVITY { USUAL_GRAVITY } else { gravity };
        let source = Some((body.inverse_mass, body.mass_centre, gravity));
        let is_stale = source != self.source;
        if is_stale {
            *self = Self { source, mass: body.inverse_mass.recip(), gravity, ..Self::default() };
            self.axes = setup.axes().map(Vec3A::from);
            self.lay_out(setup, body.mass_centre, wheels);
            self.find_limits(wheels);
            self.size_springs(world, setup, wheels);
            self.size_tyres(setup, wheels);
            self.size_engine(setup, wheels);
            let builds = wheels.iter().map(|wheel| wheel.build);
            self.rear = builds.min_by(|a, b| a.place.x.total_cmp(&b.place.x)).unwrap_or_default();
        }
        is_stale
    }

    /// Finds each wheel's place and share of the weight, and what kind of vehicle they make.
    fn lay_out(&mut self, setup: &VehicleSetup, centre: Vec3, wheels: &mut [Wheel]) {
        let [forward, side, up] = self.axes;
        for (wheel, def) in wheels.iter_mut().zip(&setup.wheels) {
            let (arm, tyre) = (Vec3A::from(def.position - centre), def.tyre());
            wheel.build = Build { arm, place: Vec2::new(arm.dot(forward), arm.dot(side)), tyre, ..Build::default() };
        }
        share_weight(wheels);
        let builds = || wheels.iter().map(|wheel| &wheel.build);
        let [least, most] = ends(wheels);
        let slack = 0.5 * builds().map(|build| build.tyre.radius).fold(f32::MAX, f32::fmin);
        self.span = most - least;
        self.height =
            builds().map(|build| build.share * (build.tyre.radius - build.arm.dot(up))).sum::<f32>().fmax(slack);
        let is_steered = |at: &usize| setup.wheels[*at].max_steer_angle != 0.0;
        let steers_all = (0..wheels.len()).all(|at| is_steered(&at));
        let fixed = (0..wheels.len()).filter(|at| steers_all || !is_steered(at));
        self.pivot = fixed.clone().map(|at| wheels[at].build.place).sum::<Vec2>() / fixed.count() as f32;
        let lead = |at: usize| (wheels[at].build.place.x - self.pivot.x).abs();
        let steered = (0..wheels.len()).filter(is_steered).filter(|&at| lead(at) > slack);
        self.leader = steered.max_by(|&a, &b| lead(a).total_cmp(&lead(b)));
        self.is_single_track = self.span.y < 0.2 * slack && self.span.x > slack;
        self.is_tracked = self.span.y > slack && !(0..wheels.len()).any(|at| is_steered(&at));
        for at in 0..wheels.len() {
            let (own, middle) = (wheels[at].build.place, 0.5 * (least.y + most.y));
            let miss = |other: usize| wheels[other].build.place.distance(Vec2::new(own.x, 2.0 * middle - own.y));
            let earlier = (0..at).filter(|&other| wheels[other].build.partner.is_none() && !self.is_single_track);
            if let Some(other) =
                earlier.min_by(|&a, &b| miss(a).total_cmp(&miss(b))).filter(|&other| miss(other) < slack)
            {
                (wheels[at].build.partner, wheels[other].build.partner) = (Some(other as u8), Some(at as u8));
            }
        }
    }

    fn find_limits(&mut self, wheels: &[Wheel]) {
        let [least, most] = ends(wheels);
        let half_track: f32 = wheels.iter().map(|wheel| wheel.build.share * wheel.build.place.y.abs()).sum();
        // The body's roll takes its weight outward too.
        let tip = half_track / self.height / (1.0 + UPRIGHTNESS[0].recip());
        self.most_turn = if self.is_single_track { f32::MAX } else { TIP_MARGINS[0] * tip };
        // What does not stand on its wheels alone is held up by a hitch.
        let stands = least.x < -0.05 * self.span.x && most.x > 0.05 * self.span.x;
        self.most_pull =
            [most.x, -least.x].map(|reach| if stands { TIP_MARGINS[1] * reach / self.height } else { 1e3 });
    }

    fn size_springs(&mut self, world: &World, setup: &VehicleSetup, wheels: &mut [Wheel]) {
        let (up, gravity) = (self.axes[2], self.gravity);
        let [bottom, top] = [-1.0, 1.0].map(|way| way * reach_of_body(world, setup, Vec3::from(up) * way));
        let spread: Vec2 = wheels.iter().map(|Wheel { build, .. }| build.place * build.place * build.share).sum();
        let anti_roll = setup.wheels.iter().map(|def| def.anti_roll).sum::<f32>() / wheels.len() as f32;
        let needed =
            |upright: f32, spread: f32, span: f32| f32::from(span > 0.1 * self.height) * upright / spread.fmax(1e-12);
        let firmness = needed(UPRIGHTNESS[0], spread.y * (1.0 + anti_roll), self.span.y).fmax(needed(
            UPRIGHTNESS[1],
            spread.x,
            self.span.x,
        ));
        let (mut least, mut most) = (Vec3A::MAX, Vec3A::MIN);
        for (Wheel { build, .. }, def) in wheels.iter_mut().zip(&setup.wheels) {
            let level = Vec3A::from(def.position).dot(up);
            let room = Some(bottom - (level - def.radius)).filter(|&room| room > 0.0).unwrap_or(f32::MAX);
            let travel =
                def.travel.unwrap_or((0.5 * def.radius).fmin(0.4 * room).fmax(KERB.fmin(0.8 * def.radius.fmin(room))));
            let softest = gravity / (SAG * travel);
            let rate = (firmness * gravity * self.height).clamp(softest, 4.0 * softest);
            let rate = def.spring_hertz.map_or(rate, |hertz| (TAU * hertz).squared());
            let (mass, give) = (self.mass * build.share, (0.25 * def.radius).fmin(0.15 * room));
            let droop = def.droop.unwrap_or((gravity / rate).fmin(2.0 * travel));
            build.spring = Spring::new(mass, self.gravity, rate, def.damping_ratio, [droop, travel, give]);
            (build.headroom, build.belly) = ((top - level - travel - give).fmax(0.0), bottom - level);
            for end in [-droop, travel + give + build.headroom] {
                let centre = Vec3A::from(def.position) + up * end;
                (least, most) = (least.min(centre - def.radius), most.max(centre + def.radius));
            }
        }
        self.extent = [0.5 * (least + most), 0.5 * (most - least)];
        for at in 0..wheels.len() {
            let Some(other) = wheels[at].build.partner.map(usize::from) else { continue };
            let bar = |at: usize| setup.wheels[at].anti_roll * wheels[at].build.spring.stiffness;
            wheels[at].build.spring.bar = 0.25 * (bar(at) + bar(other));
        }
    }

    fn size_tyres(&self, setup: &VehicleSetup, wheels: &mut [Wheel]) {
        let is_chosen = setup.wheels.iter().any(|def| def.has_handbrake);
        let steers_all = setup.wheels.iter().all(|def| def.max_steer_angle != 0.0);
        for (Wheel { build, .. }, def) in wheels.iter_mut().zip(&setup.wheels) {
            let (mass, is_ahead) = (self.mass * build.share, build.place.x > 0.05 * self.span.x);
            build.rest_load = mass * self.gravity;
            build.rim_mass = def.inertia.map_or(RIM_SHARE * mass, |inertia| inertia / def.radius.squared());
            build.peak_slip = def.peak_slip.unwrap_or(PEAK_SLIPS[usize::from(!is_ahead)]);
            (build.grip, build.sliding_grip) = (def.grip, def.sliding_grip);
            (build.rolling_resistance, build.is_steered) = (def.rolling_resistance, def.max_steer_angle != 0.0);
            build.has_handbrake =
                if is_chosen { def.has_handbrake } else { def.max_steer_angle == 0.0 || steers_all && !is_ahead };
        }
    }

    fn size_engine(
        &mut self,
        VehicleSetup { def, wheels: defs, gear_ratios, .. }: &VehicleSetup,
        wheels: &mut [Wheel],
    ) {
        let whole: f32 = defs.iter().map(|def| def.drive_share).sum();
        let share = |def: &WheelDef| if whole > 0.0 { def.drive_share / whole } else { 0.0 };
        wheels.iter_mut().zip(defs).for_each(|(wheel, def)| wheel.build.drive_share = share(def));
        self.radius = if whole > 0.0 { defs.iter().map(|def| share(def) * def.radius).sum() } else { defs[0].radius };
        let top_ratio = def.max_rpm * (TAU / 60.0) * self.radius / def.top_speed;
        self.final_drive = def.final_drive.unwrap_or(top_ratio / gear_ratios[gear_ratios.len() - 1]);
        self.max_torque =
            def.max_torque.unwrap_or(self.mass * USUAL_GRAVITY * self.radius / (gear_ratios[0] * self.final_drive));
    }
}

/// The least and the greatest of the wheels' places.
fn ends(wheels: &[Wheel]) -> [Vec2; 2] {
    let places = wheels.iter().map(|wheel| wheel.build.place);
    places.fold([Vec2::MAX, Vec2::MIN], |[least, most], place| [least.min(place), most.max(place)])
}

/// The most even shares that balance the body, which are linear in the wheels' places. If those would leave a wheel
/// next to none, the body needs something else to stand on, and they are all the same.
fn share_weight(wheels: &mut [Wheel]) {
    let even = (wheels.len() as f32).recip();
    let middle = wheels.iter().map(|wheel| wheel.build.place).sum::<Vec2>() * even;
    let outer = |arm: Vec2| DMat2::from_cols((arm * arm.x).as_dvec2(), (arm * arm.y).as_dvec2());
    let spread: glam::DMat2 = wheels.iter().map(|wheel| outer(wheel.build.place - middle)).sum();
    // Wheels in a line cannot balance across it.
    let padding = glam::DMat2::IDENTITY * (1e-5 * (spread.x_axis.x + spread.y_axis.y) + 1e-12);
    let slope = ((spread + padding).inverse() * -middle.as_dvec2()).as_vec2();
    wheels.iter_mut().for_each(|Wheel { build, .. }| build.share = even + slope.dot(build.place - middle));
    if wheels.iter().any(|wheel| wheel.build.share < 0.05 * even) {
        wheels.iter_mut().for_each(|wheel| wheel.build.share = even);
    }
}

/// How far the body's solid colliders reach along a `direction` in its frame; far behind it if there are none.
fn reach_of_body(world: &World, setup: &VehicleSetup, direction: Vec3) -> f32 {
    let solids = world.colliders.of(&world.bodies[setup.body]).map(|(_, collider)| &collider.settings);
    let reaches = solids.filter(|solid| !solid.is_sensor).map(|solid| {
        solid.offset.translation.dot(direction) + solid.shape.reach(solid.offset.rotation.conjugate() * direction)
    });
    reaches.fold(-1e9, f32::fmax)
}
