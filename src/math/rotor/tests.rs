use super::*;

/// A brick, a needle, a flat stick, a plate and a near cube, each with tilted axes.
fn inertias() -> impl Iterator<Item = DMat3> {
    let sides = [[0.4, 0.1, 0.2], [1.0, 0.005, 0.005], [1.0, 0.02, 0.05], [1.0, 0.005, 0.7], [1.0, 1.01, 1.02]];
    sides.into_iter().map(|sides| {
        let (square, axes) = (DVec3::from(sides).powf(2.0), DMat3::from_axis_angle(DVec3::new(0.6, 0.0, 0.8), 1.0));
        (axes * DMat3::from_diagonal(square.element_sum() - square) * axes.transpose()).as_mat3().as_dmat3()
    })
}

#[test]
fn flight_keeps_momentum_and_energy_at_any_spin() {
    for (inertia, rate) in inertias().flat_map(|inertia| [0.1, 10.0, 200.0, 3000.0].map(|rate| (inertia, rate))) {
        let measure = |(rotation, spin): (Quat, Vec3)| {
            let rotation = rotation.as_dquat().normalize();
            let momentum = rotation * (inertia * (rotation.conjugate() * spin.as_dvec3()));
            (momentum, momentum.dot(spin.as_dvec3()))
        };
        let (rotor, start) = (Rotor::new(&inertia.as_mat3()), (Quat::IDENTITY, Vec3::new(0.5, 0.3, 0.8) * rate));
        let end = (0..600).fold(start, |(rotation, spin), _| rotor.fly(rotation, spin, 1.0 / 60.0));
        let (before, after) = (measure(start), measure(end));
        assert!(after.0.distance(before.0) < 0.003 * before.0.length(), "{rotor:?} at {rate}: {after:?}");
        assert!((after.1 / before.1 - 1.0).abs() < 0.003, "{rotor:?} at {rate}: {}", after.1 / before.1);
    }
}

#[test]
fn a_pose_that_is_a_little_off_the_flight_has_its_energy_and_nearly_its_momentum() {
    for inertia in inertias() {
        let (rotor, spin) = (Rotor::new(&inertia.as_mat3()), Vec3::new(50.0, 30.0, 80.0));
        let (momentum, error) = (inertia * spin.as_dvec3(), Quat::from_axis_angle(Vec3::Y, 0.01));
        for step in 0..100 {
            let rotation = error * rotor.fly(Quat::IDENTITY, spin, 0.001 * step as f32).0;
            let (found, rotation) = (rotor.spin_at(Quat::IDENTITY, spin, rotation).as_dvec3(), rotation.as_dquat());
            let after = rotation * (inertia * (rotation.conjugate() * found));
            assert!(after.distance(momentum) < 0.03 * momentum.length(), "{rotor:?} at {step}: {after}");
            assert!((after.dot(found) / momentum.dot(spin.as_dvec3()) - 1.0).abs() < 1e-3, "{rotor:?} at {step}");
        }
    }
}

#[test]
fn flight_follows_eulers_equations() {
    for inertia in inertias() {
        let (spin, seconds, inverse) = (DVec3::new(5.0, 3.0, 8.0), 0.1, inertia.inverse());
        let turned = |rotation: DQuat, at: DQuat, seconds: f64| {
            rotation * DQuat::from_scaled_axis(inverse * (at.conjugate() * (inertia * spin)) * seconds)
        };
        let tick = seconds / 20_000.0;
        let exact = (0..20_000).fold(DQuat::IDENTITY, |now, _| turned(now, turned(now, now, 0.5 * tick), tick));
        let rotor = Rotor::new(&inertia.as_mat3());
        let fly = |(rotation, spin), _| rotor.fly(rotation, spin, seconds as f32 / 6.0);
        let (rotation, _) = (0..6).fold((Quat::IDENTITY, spin.as_vec3()), fly);
        assert!(rotation.as_dquat().normalize().angle_between(exact.normalize()) < 0.005, "{rotor:?}");
    }
}
