//! Has characters trade momentum with dynamic bodies, although they are kinematic.
//!
//! A character that is struck *slides*: along the blow it keeps a speed of its own, and across it follows its path. The
//! scene learns of the slide a step or more late, and moves the character after it. So for each step the body is lent a
//! *lead* over its path, which is taken back at the end. See docs/solver.md, "Shoves".

mod approach;
mod audit;
mod comers;
mod resuming;
mod slide;
mod stage;
mod trade;
mod train;

pub(super) use stage::Stage;

use super::collision::PairIndex;
use super::world::World;
use crate::base::{BodyIndex, CloneInPlace, Image};
use crate::exchange::{Build, Shove, most_lead};
use comers::Comers;
use glam::Vec3;
use slide::Slide;
use std::collections::BTreeMap;
use trade::Trade;

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Shoves {
    /// Those that have a mass.
    characters: BTreeMap<BodyIndex, Build>,
    slides: BTreeMap<BodyIndex, Slide>,
    #[scratch]
    comers: Comers,
    #[scratch]
    due: Vec<(BodyIndex, Build)>,
}

impl Shoves {
    pub fn set_character(&mut self, body: BodyIndex, build: Build) {
        if build.mass > 0.0 {
            self.characters.insert(body, build);
        } else {
            self.remove(body);
        }
    }

    pub fn remove(&mut self, body: BodyIndex) {
        self.characters.remove(&body);
        self.stop(body);
    }

    pub fn stop(&mut self, body: BodyIndex) {
        self.slides.remove(&body);
    }

    /// An explosion has given a character a level velocity.
    pub fn blast(&mut self, body: BodyIndex, velocity: Vec3) {
        if self.characters.contains_key(&body) && velocity.length_squared().is_normal() {
            let slide = self.slides.entry(body).or_insert(Slide::NONE);
            slide.deflect(velocity);
            (slide.pusher, slide.is_swept) = (Slide::NONE.pusher, false);
        }
    }

    /// Once kinematic bodies have their velocities: puts each sliding character where the last step left it.
    pub fn lend_leads(&mut self, stage: &mut Stage) {
        self.slides.retain(|&body, _| stage.world.bodies[body].settings.is_enabled);
        self.slides.iter().for_each(|(&body, slide)| stage.divert(body, slide.lead, slide.lead));
    }

    /// With the step's pairs known. Returns whether any character was moved.
    pub fn trade(&mut self, stage: &mut Stage) -> bool {
        self.comers.yielding.clear();
        if stage.world.awake.dynamic().is_empty() && self.slides.is_empty() {
            return false;
        }
        let mut due = std::mem::take(&mut self.due);
        for (&body, &build) in &self.characters {
            if self.slides.contains_key(&body) || self.comers.are_near(stage, body) {
                due.push((body, build));
            }
        }
        due.drain(..).for_each(|(body, build)| self.trade_with(stage, body, build));
        self.due = due;
        !self.slides.is_empty()
    }

    fn trade_with(&mut self, stage: &mut Stage, body: BodyIndex, build: Build) {
        let (seconds, mut slide) = (stage.world.seconds, self.slides.get(&body).copied().unwrap_or(Slide::NONE));
        let pusher_speed = self.speed_of_pusher(stage.world, body, &slide);
        slide.brake(seconds, pusher_speed);
        let mut trade = Trade::new(stage.world, body, build, slide);
        // Where the path is ahead, the character goes with that. Once it has stopped, it also follows the path back.
        let lead = (slide.lead + trade.gain(stage.world) * seconds).dot(slide.way);
        let most = if slide.speed == 0.0 { slide.lead.length() } else { f32::INFINITY };
        trade.start = slide.way * (lead.clamp(0.0, most) - lead);
        self.comers.meet(stage, &mut trade);
        if trade.slide.way == Vec3::ZERO {
            return self.hold_back(stage, &trade);
        }
        // What has slowed it, short of a wall, has let its pusher catch up.
        if self.run_on(stage, &mut trade) {
            trade.begin_again();
            self.comers.meet(stage, &mut trade);
            self.run_on(stage, &mut trade);
        }
        let (gain, way) = (trade.gain(stage.world), trade.slide.way);
        let lead = way * (slide.lead + trade.start + gain * seconds).dot(way);
        stage.divert(body, lead - slide.lead - gain * seconds, lead - slide.lead);
        self.slides.insert(body, Slide { lead, ..trade.slide });
    }

    /// For a character that has no slide, and may have been stopped short in this step.
    fn hold_back(&mut self, stage: &mut Stage, trade: &Trade) {
        if trade.is_held_back {
            let lead = trade.start + trade.gain(stage.world) * stage.world.seconds;
            stage.divert(trade.body, trade.start, lead);
            self.slides.insert(trade.body, Slide { lead, still_seconds: f32::INFINITY, ..Slide::NONE });
        }
    }

    /// Returns whether the character has run into something that gives way.
    fn run_on(&mut self, stage: &Stage, trade: &mut Trade) -> bool {
        let slide_of = |other| self.slides.get(&other).map_or(Vec3::ZERO, Slide::velocity);
        let neighbour = |other| self.characters.get(&other).map(|build| (build.mass, slide_of(other)));
        let Some(blocker) = trade.run_on(stage.world, stage.collision, neighbour) else { return false };
        if self.characters.contains_key(&blocker.body) {
            let next = self.slides.entry(blocker.body).or_insert(Slide::NONE);
            next.deflect(blocker.gain);
            (next.pusher, next.is_heavy, next.is_swept) = (trade.body, true, trade.slide.is_swept);
        }
        blocker.gain != Vec3::ZERO
    }

    /// Along the slide. 0 for one that is no longer near.
    fn speed_of_pusher(&self, world: &World, body: BodyIndex, slide: &Slide) -> f32 {
        let own = &world.states[body];
        let its = world.states.get(slide.pusher).filter(|its| its.span_to(own).length() < its.radius + own.radius);
        let ground = world.bodies[body].parent().map_or(Vec3::ZERO, |parent| world.states[parent].linear_velocity);
        let velocity =
            its.map(|its| self.slides.get(&slide.pusher).map_or(its.linear_velocity - ground, Slide::velocity));
        velocity.map_or(0.0, |velocity| velocity.dot(slide.way))
    }

    /// After the impacts.
    pub fn settle(&mut self, world: &mut World) {
        self.comers.audit.settle(world);
    }

    /// The speed of approach that a pair's contacts did not see, since the character had already given way.
    pub fn hidden_speed(&self, pair: PairIndex) -> f32 {
        self.comers.yielding.iter().find(|each| each.0 == pair).map_or(0.0, |each| each.1)
    }

    /// At the step's end: reports each slide, and puts its character back on its path.
    pub fn take_back_leads(&mut self, stage: &mut Stage, shoves: &mut Vec<Shove>) {
        self.slides.retain(|&character, slide| {
            // The scene's character has been stopped by something that the steps did not see.
            let is_stuck = slide.lead.length() > most_lead(slide.speed);
            let Slide { way, pusher, collider, .. } = *slide;
            let (speed, position) = (slide.speed * f32::from(!is_stuck), stage.world.states[character].position);
            if slide.still_seconds == 0.0 || slide.speed > 0.0 {
                shoves.push(Shove { character, pusher, collider, way, speed, position });
            }
            stage.divert(character, -slide.lead, -slide.lead);
            !is_stuck && !slide.is_over()
        });
    }
}
