//! What a family prints, and whether it has passed.

use crate::runner::Case;
use crate::verdict::{Law, Verdict};
use std::collections::BTreeMap;
use std::io::Write;
use std::time::Duration;

/// The share of props that may be awake in place.
const AWAKE_RATE: f64 = 0.001;
/// The share of collisions in which angular momentum may drift.
const DRIFT_RATE: f64 = 0.005;
/// The share of rides that may be too restless to compare.
const RESTLESS_RATE: f64 = 0.04;
/// From this many props or scenes on, a rate holds as it stands, with no allowance for chance.
const LONG_RUN: usize = 10_000;

pub struct Outcome {
    pub seed: u64,
    pub props: usize,
    pub verdict: Verdict,
}

/// Goes around the test harness, which would hide the summary of a family that passes.
pub fn print(text: &str) {
    _ = writeln!(std::io::stderr().lock(), "{text}");
}

fn by_law(outcomes: &[Outcome]) -> BTreeMap<Law, Vec<&Outcome>> {
    let mut laws = BTreeMap::<_, Vec<_>>::new();
    for outcome in outcomes {
        for failure in &outcome.verdict.failures {
            let failed = laws.entry(failure.law).or_default();
            if failed.last().is_none_or(|last: &&Outcome| last.seed != outcome.seed) {
                failed.push(outcome);
            }
        }
    }
    laws
}

/// Up to `count` failing outcomes, taken from each law in turn.
pub fn examples(outcomes: &[Outcome], count: usize) -> Vec<(&Outcome, Law)> {
    let (laws, mut examples) = (by_law(outcomes), Vec::<(&Outcome, Law)>::new());
    for turn in 0..count {
        for (&law, failed) in &laws {
            let is_new = |outcome: &&&Outcome| examples.iter().all(|(other, _)| other.seed != outcome.seed);
            if let Some(&outcome) = failed.get(turn).filter(is_new) {
                examples.push((outcome, law));
            }
        }
    }
    examples.truncate(count);
    examples
}

/// `scene` and `verdict` are the outcome's, perhaps shrunk.
pub fn block(family: &str, outcome: &Outcome, scene: &impl Case, verdict: &Verdict) -> String {
    let seed = outcome.seed;
    let mut lines = vec![format!("\n== {family}, seed {seed}")];
    if scene.prop_count() < outcome.props {
        lines[0] += &format!(", shrunk from {} props", outcome.props);
    }
    for failures in verdict.failures.chunk_by(|a, b| a.law == b.law) {
        let more = if failures.len() > 1 { format!(" (and {} more)", failures.len() - 1) } else { String::new() };
        lines.push(format!("  {:?}: {}{more}", failures[0].law, failures[0].detail));
    }
    let variables = scene.environment();
    let profile = if cfg!(debug_assertions) { "" } else { " --release" };
    let command = format!("{variables}TACTUS_SEEDS={seed}..{} cargo test{profile} --test gauntlet {family}", seed + 1);
    format!("{}\n{scene}\n  rerun: {command}\n", lines.join("\n"))
}

/// The failing seeds of each law, and then one line for the whole family.
pub fn summary(family: &str, outcomes: &[Outcome], time: Duration) -> String {
    let (mut text, mut counts) = (String::new(), Vec::new());
    for (law, failed) in by_law(outcomes) {
        let seeds: Vec<_> = failed.iter().map(|outcome| outcome.seed.to_string()).collect();
        text += &format!("\n{family} seeds that break {law:?}: {}", seeds.join(" "));
        let allowance = allowed(law, outcomes);
        let note = if allowance > 0 { format!(" ({allowance} allowed)") } else { String::new() };
        counts.push(format!("{law:?} {}{note}", failure_count(law, outcomes)));
    }
    let mut worst = Verdict::default();
    outcomes.iter().flat_map(|outcome| &outcome.verdict.figures).for_each(|(name, &value)| worst.record(name, value));
    let figures: Vec<_> = worst.figures.iter().map(|(name, value)| format!("{name} {value:.3}")).collect();
    let counts = if counts.is_empty() { "none".into() } else { counts.join(", ") };
    let (props, scenes, seconds) = (prop_count(outcomes), outcomes.len(), time.as_secs_f64());
    let figures = figures.join(", ");
    format!("{text}\n{family}: {props} props in {scenes} scenes; failures: {counts}; worst: {figures}; {seconds:.1} s")
}

pub fn has_passed(outcomes: &[Outcome]) -> bool {
    by_law(outcomes).into_keys().all(|law| failure_count(law, outcomes) <= allowed(law, outcomes))
}

fn prop_count(outcomes: &[Outcome]) -> usize {
    outcomes.iter().map(|outcome| outcome.props).sum()
}

fn failure_count(law: Law, outcomes: &[Outcome]) -> usize {
    outcomes.iter().flat_map(|outcome| &outcome.verdict.failures).filter(|failure| failure.law == law).count()
}

fn allowed(law: Law, outcomes: &[Outcome]) -> usize {
    let (rate, trials) = match law {
        Law::AwakeInPlace => (AWAKE_RATE, prop_count(outcomes)),
        Law::AngularDrift => (DRIFT_RATE, outcomes.len()),
        Law::Restless => (RESTLESS_RATE, outcomes.len()),
        _ => return 0,
    };
    let mean = rate * trials as f64;
    if trials >= LONG_RUN {
        return mean.ceil() as usize - 1;
    }
    // The count that a solver at the very rate stays within in 99 runs of 100, by Poisson's distribution.
    let (mut count, mut chance) = (0, (-mean).exp());
    let mut covered = chance;
    while covered < 0.99 {
        count += 1;
        chance *= mean / count as f64;
        covered += chance;
    }
    count
}
