//! Snapshots, which take the model back too.

use super::model::any;
use super::*;

pub struct Saved {
    snapshot: *mut TactusSnapshot,
    model: Model,
    hash: u64,
}

impl Drop for Saved {
    fn drop(&mut self) {
        ok(tactus_destroy_snapshot(self.snapshot));
    }
}

impl Run {
    fn save(&mut self) -> Saved {
        let mut snapshot = null_mut();
        ok(call!(self, tactus_take_snapshot(&mut snapshot)));
        self.check();
        Saved { snapshot, model: self.model.clone(), hash: self.state_hash() }
    }

    fn restore(&mut self, saved: &Saved) {
        if self.options.has_outside {
            return self.restore_around_outside(saved.snapshot, &saved.model);
        }
        ok(call!(self, tactus_restore_snapshot(saved.snapshot)));
        self.model = saved.model.clone();
        assert_eq!(self.state_hash(), saved.hash, "a restore gives another state");
    }

    fn state_hash(&self) -> u64 {
        output(|hash| unsafe { tactus_get_state_hash(self.world.raw, hash) })
    }

    /// A few are kept, and any of them may make room.
    pub fn take_snapshot(&mut self, dice: &mut Dice) {
        let place = dice.below(4);
        if place < self.saved.len() {
            self.saved.remove(place);
        }
        let saved = self.save();
        self.saved.push(saved);
    }

    pub fn restore_snapshot(&mut self, dice: &mut Dice) {
        let saved = std::mem::take(&mut self.saved);
        any(saved.iter(), dice).inspect(|saved| self.restore(saved));
        self.saved = saved;
    }

    /// Makes some calls twice from one snapshot.
    pub fn replay(&mut self, dice: &mut Dice) {
        let saved = self.save();
        assert!(self.play_twice(dice, |run| run.restore(&saved)) || self.options.has_outside, "a replay differs");
    }

    /// `go_back` must give the run a solver and a model that are as these now are. Returns whether both plays agree.
    pub fn play_twice(&mut self, dice: &mut Dice, go_back: impl FnOnce(&mut Self)) -> bool {
        let before = self.digest.clone();
        let (seed, calls) = ([(); 4].map(|()| dice.byte()), 1 + dice.below(12));
        let play = |run: &mut Self| {
            run.digest = before.clone();
            let dice = &mut Dice::new(&seed, run.options.is_extreme);
            (0..calls).for_each(|_| run.make_one_of(&[WRITES, FRAME_CALLS, FRAME_CALLS], dice));
            (run.digest.finish(), run.world.bodies())
        };
        let first = play(self);
        go_back(self);
        self.take_events();
        play(self) == first
    }
}
