//! Saving and loading. The run goes on in the loaded solver.

use super::readings::*;
use super::*;

impl Run {
    pub fn save_and_load(&mut self, dice: &mut Dice) {
        let (has_caches, omitted) = (dice.one_in(2), dice.below(self.shapes.len() + 1));
        if self.options.prints_calls {
            eprintln!("a save and a load, with caches: {has_caches}, without {omitted} shapes");
        }
        let (omitted_shapes, omit_caches) = (self.shapes.as_ptr(), u32::from(!has_caches && dice.one_in(2)));
        let def = TactusSaveDef { omit_caches, omitted_shapes, omitted_shape_count: omitted, ..save_def() };
        // Saving completes the steps, and polling their events changes what is saved.
        self.world.complete();
        self.check();
        let bytes = save_with(self.world, &def);
        assert!(save_with(self.world, &def) == bytes, "a second save differs");

        let how = TactusLoadDef {
            skip_caches: (!has_caches).into(),
            require_caches: has_caches.into(),
            shapes: omitted_shapes,
            shape_count: omitted,
            ..load_def()
        };
        let loaded = load_with(&bytes, &machine(self.options), &how);
        let ragdolls: Vec<_> = self.model.ragdolls.iter().map(|ragdoll| ragdoll.0).collect();
        assert_eq!(difference(&readings(self.world, &ragdolls), &readings(*loaded, &ragdolls)), None);
        self.saved.clear();
        if has_caches {
            let model = self.model.clone();
            assert!(self.play_twice(dice, |run| (run.world, run.model) = (*loaded, model)), "a loaded solver differs");
        }
        (self.world, self.owner) = (*loaded, loaded);
    }
}
