//! Bots that run, jump and crouch at random through a level strewn with props, doors and lifts.

mod bot;
mod layout;
mod watch;

pub use layout::make;

use crate::draw::Draw;
use crate::laws::Passage;
use crate::runner::Case;
use crate::scene::Scene;
use crate::shape::single;
use crate::simulation::{Simulation, State};
use crate::support::*;
use crate::verdict::{Law, Verdict};
use bot::Bot;
use layout::Lift;
use std::collections::VecDeque;
use std::fmt;
use watch::Watch;

/// With 8 bots, 15 scenes are a bot-hour.
const SECONDS: f64 = 30.0;
/// Seconds for which a prop's energy may account for a bot's motion. A slide from a shove lasts no longer.
const MEMORY: f64 = 2.5;
/// m/s.
const HURL_SPEED: f64 = 15.0;

pub struct Outing {
    /// Its first props are the doors.
    pub scene: Scene,
    pub lifts: Vec<Lift>,
    /// Where the bots start, and head for.
    pub spots: Vec<DVec3>,
    /// Props are hurled at the bots, about one a second.
    is_stormy: bool,
    mode: u32,
    fps: f64,
    seed: u64,
}

impl Case for Outing {
    fn prop_count(&self) -> usize {
        self.scene.props.len()
    }

    fn environment(&self) -> String {
        self.scene.environment()
    }
}

impl fmt::Display for Outing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n  mode {} at {:.0} fps, lifts {:.2?}", self.scene, self.mode, self.fps, self.lifts)
    }
}

pub fn judge(outing: &Outing) -> Verdict {
    let mut simulation = Simulation::with(&outing.scene, |def| def.sync_mode = outing.mode);
    let (solver, mut random, mut verdict) = (*simulation.world, Random(outing.seed), Verdict::default());
    let lifts: Vec<_> = outing.lifts.iter().map(|lift| lift.create(solver)).collect();
    let new_bot = |number| Bot::new(solver, number, outing.spots[number % outing.spots.len()]);
    let mut bots: Vec<_> = (0..8).map(new_bot).map(|bot| (Watch::new(&bot), bot)).collect();
    let props = outing.scene.props.iter().zip(&simulation.states);
    let mut passages: Vec<_> = props.map(|(prop, &state)| Passage::new(prop.inner_points()[0][0], state)).collect();
    let (mut time, mut energies) = (0.0, VecDeque::new());
    for seconds in frames(outing.fps, 0.2) {
        time += seconds;
        if time > SECONDS || !verdict.failures.is_empty() {
            break;
        }
        outing.lifts.iter().zip(&lifts).for_each(|(lift, &body)| solver.move_kinematic(body, lift.pose(time)));
        bots.iter_mut().for_each(|(_, bot)| bot.act(&mut random, &simulation, &outing.spots, seconds));
        if outing.is_stormy && random.chance(seconds) {
            let target = bots[random.below(bots.len())].1.feet() + DVec3::Y;
            energies.extend(hurl(&mut random, &simulation, target).map(|energy| (time, energy)));
        }
        simulation.update(seconds);

        energies.push_back((time, simulation.states.iter().map(|state| state.kinetic_energy()).sum::<f64>()));
        energies.retain(|&(then, _)| time - then < MEMORY);
        let energy = energies.iter().map(|&(_, energy)| energy).fold(0.0, f64::max);
        let lift_speed = outing.lifts.iter().map(Lift::top_speed).fold(0.0, f64::max);
        for (watch, bot) in &mut bots {
            watch.judge(&simulation, bot, (time, seconds), (energy, lift_speed), &mut verdict);
        }
        passages.iter_mut().zip(&simulation.states).for_each(|(passage, &state)| passage.watch(&simulation, state));
    }
    for (number, loss) in passages.iter().enumerate().filter_map(|(number, passage)| Some((number, passage.loss()?))) {
        verdict.fail(Law::Lost, format!("prop {number} {loss}\n    {}", outing.scene.props[number]));
    }
    verdict
}

/// Doors stay where they are. Gives the hurled prop's energy, which a bot beside it may take before it is next read.
fn hurl(random: &mut Random, simulation: &Simulation, target: DVec3) -> Option<f64> {
    let prop = random.below(simulation.states.len() + 1);
    let state = simulation.states.get(prop).filter(|_| prop >= simulation.scene.joints.len())?;
    let velocity = (target - state.center).normalize() * random.between(3.0, HURL_SPEED);
    simulation.world.set_velocity(simulation.body(prop), single(velocity));
    Some(State { velocity, ..*state }.kinetic_energy())
}
