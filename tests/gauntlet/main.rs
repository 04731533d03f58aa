//! Seeded random scenes through the C API, judged by laws of physics. See docs/testing.md, "The gauntlet".

// The tests of the API use the rest.
#[allow(dead_code)]
#[path = "../api/props.rs"]
mod props;
#[path = "../api/support.rs"]
mod support;

#[path = "../api/vehicles/car.rs"]
mod car;

#[path = "../api/saving/fair.rs"]
mod fair;
#[path = "../api/saving/readings.rs"]
mod readings;

mod assembly;
mod bots;
mod draw;
mod families;
mod joint;
mod laws;
mod level;
mod platforms;
mod ragdoll;
mod report;
mod riders;
mod room;
mod runner;
mod scene;
mod shape;
mod simulation;
mod verdict;

use families::*;
use runner::Family;

#[test]
fn alone() {
    Family { name: "alone", slice: 400, make: alone::make, judge: laws::settle }.run();
}

#[test]
fn levels() {
    Family { name: "levels", slice: 400, make: levels::make, judge: laws::settle }.run();
}

const HEAPS: Family = Family { name: "heaps", slice: 16, make: heaps::make, judge: laws::settle };

#[test]
fn heaps() {
    HEAPS.run();
}

/// One of these takes more sub-steps as it settles, and the other a blow while it is solved directly.
#[test]
fn a_heap_does_not_burst_as_its_method_changes() {
    for seed in [188, 240] {
        let rise = laws::settle(&HEAPS.scene(seed)).figures["rise above minimum %"];
        assert!(rise < 2.0, "seed {seed} regains {rise}% of its first energy");
    }
}

#[test]
fn planes() {
    Family { name: "planes", slice: 200, make: planes::make, judge: planes::judge }.run();
}

#[test]
fn flight() {
    Family { name: "flight", slice: 200, make: flight::make, judge: flight::judge }.run();
}

#[test]
fn collisions() {
    Family { name: "collisions", slice: 400, make: collisions::make, judge: collisions::judge }.run();
}

#[test]
fn bounces() {
    Family { name: "bounces", slice: 400, make: bounces::make, judge: bounces::judge }.run();
}

#[test]
fn invariance() {
    Family { name: "invariance", slice: 100, make: invariance::make, judge: invariance::judge }.run();
}

#[test]
fn invariance_of_bits() {
    Family { name: "invariance_of_bits", slice: 3, make: bits::make, judge: bits::judge }.run();
}

#[test]
fn mechanisms() {
    Family { name: "mechanisms", slice: 100, make: mechanisms::make, judge: mechanisms::judge }.run();
}

#[test]
fn brakes() {
    Family { name: "brakes", slice: 60, make: brakes::make, judge: brakes::judge }.run();
}

const LOOPS: Family = Family { name: "loops", slice: 40, make: loops::make, judge: loops::judge };

#[test]
fn loops() {
    LOOPS.run();
}

/// These swing through a pose in which two links are in line.
#[test]
fn a_four_bar_gains_no_energy_at_its_toggle() {
    for seed in [544, 763] {
        let failures = loops::judge(&LOOPS.scene(seed)).failures;
        assert!(failures.is_empty(), "seed {seed}: {}", failures[0].detail);
    }
}

#[test]
fn skeletons() {
    Family { name: "skeletons", slice: 24, make: skeletons::make, judge: skeletons::judge }.run();
}

#[test]
fn stacks() {
    Family { name: "stacks", slice: 40, make: stacks::make, judge: stacks::judge }.run();
}

#[test]
fn loads() {
    Family { name: "loads", slice: 100, make: loads::make, judge: loads::judge }.run();
}

#[test]
fn bots() {
    Family { name: "bots", slice: 8, make: bots::make, judge: bots::judge }.run();
}

#[test]
fn riders() {
    Family { name: "riders", slice: 50, make: riders::steady::make, judge: riders::steady::judge }.run();
}

#[test]
fn rough_rides() {
    Family { name: "rough_rides", slice: 100, make: riders::rough::make, judge: riders::rough::judge }.run();
}

#[test]
fn vehicles() {
    Family { name: "vehicles", slice: 150, make: vehicles::make, judge: vehicles::judge }.run();
}

#[test]
fn trials() {
    Family { name: "trials", slice: 60, make: trials::make, judge: trials::judge }.run();
}

#[test]
fn cloths() {
    Family { name: "cloths", slice: 12, make: cloths::make, judge: cloths::judge }.run();
}

#[test]
fn saves() {
    if !saves::take_over() {
        Family { name: "saves", slice: 24, make: saves::make, judge: saves::judge }.run();
    }
}
