use super::*;

#[test]
fn the_rule_with_the_higher_number_combines_a_pairs_materials() {
    let cases = [
        ([TACTUS_COMBINE_DEFAULT, TACTUS_COMBINE_DEFAULT], [0.4, 0.8]),
        ([TACTUS_COMBINE_GEOMETRIC_MEAN, TACTUS_COMBINE_DEFAULT], [0.4, 0.4]),
        ([TACTUS_COMBINE_DEFAULT, TACTUS_COMBINE_AVERAGE], [0.5, 0.5]),
        ([TACTUS_COMBINE_MINIMUM, TACTUS_COMBINE_AVERAGE], [0.2, 0.2]),
        ([TACTUS_COMBINE_MINIMUM, TACTUS_COMBINE_MULTIPLY], [0.16, 0.16]),
        ([TACTUS_COMBINE_MAXIMUM, TACTUS_COMBINE_MULTIPLY], [0.8, 0.8]),
    ];
    for (rules, [friction, restitution]) in cases {
        let world = World::new();
        let made_of = |value, rule, def| TactusColliderDef {
            friction: value,
            restitution: value,
            friction_combine: rule,
            restitution_combine: rule,
            ..def
        };
        world.add_ground(&made_of(0.2, rules[0], slab()));
        let puck = world.launch(
            &made_of(0.8, rules[1], collider_def(cuboid(0.5, 0.1, 0.5))),
            at(0.0, 0.1, 0.0),
            Vec3::X * 10.0,
        );
        let ball = TactusBodyDef {
            gravity_scale: 0.0,
            linear_velocity: v(0.0, -10.0, 0.0),
            ..body_def(DYNAMIC, at(0.0, 1.0, 5.0))
        };
        let ball = world.add_with(&ball, &made_of(0.8, rules[1], collider_def(sphere(0.2))));
        world.step(60);
        near(world.velocity(puck).x, 10.0 - friction * G, 0.02);
        near(world.velocity(ball).y, 10.0 * restitution, 0.02);
    }
}
