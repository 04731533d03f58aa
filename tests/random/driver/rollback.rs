//! Snapshots, which take the model back too.

use super::*;

pub struct Saved {
    snapshot: *mut TactusSnapshot,
    model: Model,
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
        Saved { snapshot, model: self.model.clone() }
    }

    fn restore(&mut self, saved: &Saved) {
        ok(call!(self, tactus_restore_snapshot(saved.snapshot)));
        self.model = saved.model.clone();
    }

    pub fn take_snapshot(&mut self, _: &mut Dice) {
        self.saved = Some(self.save());
    }

    pub fn restore_snapshot(&mut self, _: &mut Dice) {
        let saved = self.saved.take();
        saved.iter().for_each(|saved| self.restore(saved));
        self.saved = saved;
    }

    /// Makes some calls twice from one snapshot.
    pub fn replay(&mut self, dice: &mut Dice) {
        let saved = self.save();
        self.play_twice(dice, |run| run.restore(&saved), "a replay differs");
    }

    /// `go_back` must give the run a solver that is as this one now is.
    pub fn play_twice(&mut self, dice: &mut Dice, go_back: impl FnOnce(&mut Self), fault: &str) {
        let (model, before) = (self.model.clone(), self.digest.clone());
        let (seed, calls) = ([(); 4].map(|()| dice.byte()), 1 + dice.below(12));
        let play = |run: &mut Self| {
            run.digest = before.clone();
            let dice = &mut Dice::new(&seed, run.options.is_extreme);
            (0..calls).for_each(|_| run.make_one_of(&[WRITES, FRAME_CALLS, FRAME_CALLS], dice));
            (run.digest.finish(), run.world.bodies())
        };
        let first = play(self);
        self.model = model;
        go_back(self);
        assert_eq!(play(self), first, "{fault}");
    }
}
