//! The laws of props that fall on a ground: they gain no energy, stay on their side of it, and sleep once they stop.
//! Jointed props also hold together.

mod closure;
mod containment;
mod energy;
mod passage;
mod sleep;

pub use energy::Energy;
pub use passage::Passage;

use crate::scene::Scene;
use crate::simulation::Simulation;
use crate::support::H;
use crate::verdict::{Gauge, Law, Verdict};
use closure::Closure;
use containment::Containment;
use sleep::Sleep;

/// 20 s.
const STEPS: u32 = 1200;

/// Runs the scene for 20 s, or until all its props sleep or one has left the ground.
pub fn settle(scene: &Scene) -> Verdict {
    let mut simulation = Simulation::new(scene);
    let (mut energy, mut containment) = (Energy::new(&simulation), Containment::new(&simulation, STEPS));
    let mut sleep = Sleep::new(scene);
    while simulation.steps < STEPS && !simulation.is_asleep() && !containment.has_left {
        simulation.step();
        energy.watch(&simulation);
        containment.watch(&simulation);
        sleep.watch(&simulation);
    }
    let mut verdict = Verdict::default();
    energy.report(&mut verdict);
    containment.report(&simulation, &mut verdict);
    sleep.report(&simulation, &mut verdict);
    verdict
}

/// Runs an assembly's props for `steps`, or until they sleep. They gain no energy, stay on their side of the ground,
/// and keep any joints closed. `watch` sees each step.
pub fn hold_together<'a>(
    scene: &'a Scene,
    steps: u32,
    mut watch: impl FnMut(&Simulation),
) -> (Simulation<'a>, Verdict) {
    let mut simulation = Simulation::new(scene);
    let (mut energy, mut containment) = (Energy::new(&simulation), Containment::new(&simulation, steps));
    let mut closure = Closure::new(&simulation);
    while simulation.steps < steps && !simulation.is_asleep() && !containment.has_left {
        simulation.step();
        energy.watch(&simulation);
        containment.watch(&simulation);
        closure.watch(&simulation);
        watch(&simulation);
    }
    let mut verdict = Verdict::default();
    energy.report(&mut verdict);
    containment.report(&simulation, &mut verdict);
    if !scene.joints.is_empty() {
        closure.report(&mut verdict);
    }
    (simulation, verdict)
}

pub fn closed_at_rest(simulation: &Simulation, verdict: &mut Verdict) {
    let mut closure = Closure::at_rest();
    closure.watch(simulation);
    closure.report(verdict);
}

pub fn asleep(simulation: &Simulation, verdict: &mut Verdict) {
    let seconds = f64::from(simulation.steps) * H;
    verdict.record("seconds awake", seconds);
    if !simulation.is_asleep() {
        let speed = simulation.states.iter().map(|state| state.velocity.length()).fold(0.0, f64::max);
        verdict.fail(Law::Awake, format!("props are awake after {seconds:.0} s, the fastest at {speed:.3} m/s"));
    }
}

/// Reads how many millimetres each prop's corners are from where they began.
pub fn read_displacement(simulation: &Simulation, gauge: &mut Gauge) {
    for (i, (prop, state)) in simulation.scene.props.iter().zip(&simulation.states).enumerate() {
        let distances = prop.corners().map(|corner| state.pose.point(corner).distance(prop.pose.point(corner)));
        gauge.read_at(1e3 * distances.fold(0.0, f64::max), simulation.steps, || format!("prop {i}"));
    }
}
