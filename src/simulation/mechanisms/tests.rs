//! Holds the sparse solve against a dense one.

use super::matrix::{Matrix, add_outer};
use super::network::Network;
use super::plan::{Plan, Planner};
use super::row::{Node, Row};
use super::six::{Six, add_scaled, join};
use crate::math::SimdLevel;
use crate::math::lanes::with_lanes;
use crate::math::testing::{Random, solve_dense};
use glam::{DMat3, DVec3};

const BODIES: usize = 12;

fn six(random: &mut Random) -> Six {
    join(random.vector(-1.0, 1.0).as_dvec3(), random.vector(-1.0, 1.0).as_dvec3())
}

/// A random tree with so many further `loops`. Its pairs are numbered as the plan has them, the earlier first.
fn plan(loops: usize, random: &mut Random) -> (Plan, Vec<[usize; 2]>) {
    let later: Vec<_> = (1..BODIES).chain((0..loops).map(|_| 1 + random.below(BODIES - 1))).collect();
    let mut pairs: Vec<_> = later.into_iter().map(|body| [random.below(body) as u32, body as u32]).collect();
    let (mut planner, mut plan) = (Planner::default(), Plan::default());
    assert!(planner.plan(BODIES, &mut pairs, &mut plan));
    let places = pairs.iter().map(|pair| pair.map(|body| planner.places[body as usize] as usize));
    (plan, places.map(|[a, b]| [a.min(b), a.max(b)]).collect())
}

#[test]
fn a_tree_fills_nothing_in() {
    for seed in 0..20 {
        assert_eq!(plan(0, &mut Random(seed)).0.later.len(), BODIES - 1);
    }
}

#[test]
fn the_sparse_factorisation_solves_as_a_dense_one_does() {
    for (seed, level) in (0..20).zip(SimdLevel::ALL.into_iter().cycle()) {
        let random = &mut Random(seed);
        let ((plan, pairs), mut matrix) = (plan(seed as usize, random), Matrix::default());
        let unit = |i: usize, j: usize| f64::from(i == j);
        let mut dense: Vec<Vec<_>> = (0..6 * BODIES).map(|i| (0..6 * BODIES).map(|j| unit(i, j)).collect()).collect();
        matrix.diagonal = vec![Node { mass: DVec3::ONE, inertia: DMat3::IDENTITY, ..Node::default() }.block(); BODIES];
        matrix.off = vec![[Six::ZERO; 6]; plan.later.len()];
        for [a, b] in pairs.repeat(3) {
            let (along_a, along_b, weight) = (six(random), six(random), f64::from(random.between(1.0, 1e4)));
            with_lanes!(level, simd => {
                add_outer(&mut matrix.diagonal[a], &along_a, along_a.load(simd) * weight);
                add_outer(&mut matrix.diagonal[b], &along_b, along_b.load(simd) * weight);
                add_outer(&mut matrix.off[plan.block(a, b)], &along_a, along_b.load(simd) * weight);
            });
            let entries = || (6 * a..).zip(*along_a).chain((6 * b..).zip(*along_b));
            entries().for_each(|(i, x)| entries().for_each(|(j, y)| dense[i][j] += weight * x * y));
        }
        let mut values = [(); BODIES].map(|()| six(random));
        let expected = solve_dense(dense, values.iter().flat_map(|six| **six).collect());
        with_lanes!(level, simd => {
            matrix.factorise(simd, &plan);
            matrix.solve(simd, &plan, &mut values);
        });
        assert!(
            values.iter().flat_map(|six| **six).zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-9)
        );
    }
}

#[test]
fn the_guesses_end_where_every_row_keeps_its_law_and_momentum_balances() {
    for seed in 0..20 {
        let random = &mut Random(seed);
        let ((plan, pairs), mut network) = (plan(3, random), Network::default());
        network.reset(BODIES, SimdLevel::best());
        network.nodes.extend((0..BODIES).map(|_| {
            let (mass, inertia) = (DVec3::splat(random.between(0.5, 5.0).into()), random.vector(0.5, 5.0).as_dvec3());
            Node { mass, inertia: DMat3::from_diagonal(inertia), momentum: six(random), ..Node::default() }
        }));
        for (pair, least) in pairs.repeat(2).into_iter().zip([0.0, f64::NEG_INFINITY].into_iter().cycle()) {
            let (nodes, jacobian) = (pair.map(|node| node as u32), [six(random), six(random)]);
            network.rows.push(Row { nodes, jacobian, weight: 100.0, least, most: f64::INFINITY, ..Row::default() });
        }
        network.solve(&plan);

        let mut momenta: Vec<_> = network.nodes.iter().map(|node| node.momentum).collect();
        for row in &network.rows {
            assert!((row.impulse - (-row.weight * row.speed(&network.nodes)).max(row.least)).abs() < 2e-3);
            (0..2)
                .for_each(|side| add_scaled(&mut momenta[row.nodes[side] as usize], &row.jacobian[side], row.impulse));
        }
        for (node, expected) in network.nodes.iter().zip(momenta) {
            let mut found = (*node.momentum_at(&node.velocity)).into_iter().zip(*expected);
            assert!(found.all(|(found, expected)| (found - expected).abs() < 1e-9));
        }
    }
}
