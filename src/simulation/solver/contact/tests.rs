//! Holds the contact kernel against a dense solve of the same rows.

use super::ContactBatch;
use crate::math::Vec4;
use crate::math::testing::{Random, solve_dense};
use crate::simulation::collision::contact::Contact;
use crate::simulation::solver::passes::Stage;
use crate::simulation::solver::tests::{H, Jacobian, PAIRS, Pair, Rig, owners};
use glam::{DVec2, Vec3};

/// A contact's rows in world axes: one for each point, and then the two tangents and the twist.
struct Rows {
    points: Vec<Jacobian>,
    friction: [Jacobian; 3],
    /// Of each point, less the allowed penetration.
    separations: Vec<f32>,
}

/// A contact of `count` points, of which some overlap and some are apart.
fn contact(rig: &Rig, pair: usize, count: usize, random: &mut Random) -> (Contact, Rows) {
    let ([a, b], axes, place) = (rig.states_of(pair), random.rotation(), random.vector(-0.3, 0.3));
    let [normal, tangent, bitangent] = Vec3::AXES.map(|axis| axes * axis);
    let (arms, size) = ([a, b].map(|state| place - state.centre_high), if count == 1 { 0.0 } else { 0.4 });
    let (u, v) = (Vec4::new(1.0, -1.0, -1.0, 1.0) * size, Vec4::new(1.0, -1.0, 1.0, -1.0) * size);
    let separations = Vec4::from([(); 4].map(|()| random.between(-0.02, 0.002)));
    let ([to_a, to_b], allowed) = ([a, b].map(|state| state.rotation.conjugate()), rig.settings.allowed_penetration);
    let contact = Contact {
        normal: to_a * normal,
        tangent: to_a * tangent,
        normal_b: to_b * normal,
        centre_a: to_a * arms[0],
        centre_b: to_b * arms[1],
        count: count as f32,
        u,
        v,
        separations: separations - allowed,
        ..Contact::default()
    };
    let point = |at: usize| Jacobian::along(normal, arms.map(|arm| arm + tangent * u[at] + bitangent * v[at]));
    let friction = [Jacobian::along(tangent, arms), Jacobian::along(bitangent, arms), Jacobian::about(normal)];
    (contact, Rows { points: (0..count).map(point).collect(), friction, separations: separations.to_array().into() })
}

/// The points' impulses in a push, found by trying every set of points that might bear.
fn normal_impulses(rig: &Rig, bodies: &Pair, rows: &Rows) -> Vec<f64> {
    let (spring, count) = (rig.step().contact_softness[0], rows.points.len());
    let (mut matrix, mut speeds) = (bodies.response(&rows.points), Vec::new());
    for (at, (row, &separation)) in rows.points.iter().zip(&rows.separations).enumerate() {
        let (bias, compliance) = match separation > 0.0 {
            true => (separation / H, 0.0),
            false => ((separation * spring.bias_rate).max(-rig.settings.max_push_speed), spring.compliance()),
        };
        matrix[at][at] *= 1.0 + f64::from(compliance);
        speeds.push(bodies.speed(row) + f64::from(bias));
    }
    let attempt = |set: u32| {
        let bears = |at: usize| set >> at & 1 != 0;
        let entry = |i: usize, j: usize| if bears(i) && bears(j) { matrix[i][j] } else { f64::from(i == j) };
        let wanted = (0..count).map(|at| if bears(at) { -speeds[at] } else { 0.0 }).collect();
        let impulses = solve_dense((0..count).map(|i| (0..count).map(|j| entry(i, j)).collect()).collect(), wanted);
        let speed = |i: usize| speeds[i] + (0..count).map(|j| matrix[i][j] * impulses[j]).sum::<f64>();
        (0..count).all(|at| impulses[at] >= 0.0 && speed(at) > -1e-9).then_some(impulses)
    };
    (0..1 << count).find_map(attempt).expect("a solution")
}

fn run(rig: &mut Rig, contacts: impl Iterator<Item = Contact>, stages: &[Stage]) -> Vec<Contact> {
    let mut records: Vec<_> = [Contact::default()].into_iter().chain(contacts).collect();
    rig.run::<ContactBatch>(owners().share(&mut records), stages);
    records
}

#[test]
fn a_few_passes_over_a_manifold_solve_its_complementarity_problem() {
    Rig::each(|mut rig, random| {
        let contacts: Vec<_> = (0..PAIRS).map(|pair| contact(&rig, pair, 1 + pair % 4, random)).collect();
        let stages = [[Stage::Push; 6].as_slice(), &[Stage::Store]].concat();
        let records = run(&mut rig, contacts.iter().map(|contact| contact.0), &stages);
        for (pair, (_, rows)) in contacts.iter().enumerate() {
            let impulses = normal_impulses(&rig, &rig.pairs[pair], rows);
            rig.expect(pair, rig.pairs[pair].after(&rows.points, &impulses));
            let stored = f64::from(records[pair + 1].forces.element_sum() * H);
            assert!((stored - impulses.iter().sum::<f64>()).abs() < 1e-3);
        }
        assert!(bytemuck::bytes_of(&records[0]).iter().all(|&byte| byte == 0), "unused lanes wrote contact 0");
    });
}

#[test]
fn friction_stops_a_contact_as_far_as_its_cone_allows() {
    Rig::each(|mut rig, random| {
        let mut contacts: Vec<_> = (0..PAIRS).map(|pair| contact(&rig, pair, 1, random)).collect();
        for (pair, (contact, _)) in contacts.iter_mut().enumerate() {
            (contact.friction, contact.radius) = (random.between(0.0, 4.0), random.between(0.0, 1.0));
            // Every other one was sliding as the step began.
            let tangent = rig.states[2 * pair].rotation * contact.tangent;
            rig.states[2 * pair].linear_velocity = tangent * (pair % 2) as f32;
        }
        run(&mut rig, contacts.iter().map(|contact| contact.0), &[Stage::Push]);
        for (pair, (contact, rows)) in contacts.iter().enumerate() {
            let load = normal_impulses(&rig, &rig.pairs[pair], rows);
            let (bodies, limit) = (rig.pairs[pair].after(&rows.points, &load), load[0] * f64::from(contact.friction));
            let (tangents, twist) = rows.friction.split_at(2);
            let response = bodies.response(tangents);
            let slide = match pair % 2 {
                0 => DVec2::from_slice(&bodies.impulses_for(tangents, &[0.0; 2])),
                _ => {
                    let speeds = DVec2::new(bodies.speed(&tangents[0]), bodies.speed(&tangents[1]));
                    -speeds / (response[0][0].max(response[1][1]) + response[0][1].abs())
                }
            };
            let bodies = bodies.after(tangents, &slide.clamp_length_max(limit).to_array());
            let most = limit * f64::from(contact.radius);
            rig.expect(pair, bodies.after(twist, &[bodies.impulses_for(twist, &[0.0])[0].clamp(-most, most)]));
        }
    });
}
