// The calls for volumes and explosions.
#include "support.hpp"

TEST(a_cube_of_half_the_density_floats_half_under_until_its_water_is_cleared) {
    Solver solver = *Solver::create();
    const Shape basin = *Shape::box({10, 5, 10});
    ColliderDef sensor(basin);
    sensor.is_sensor = true;
    const ColliderId pool = *solver.create_collider(*solver.create_body(BodyDef(BodyKind::Static, Position{0, -5, 0})), sensor);
    VolumeDef brine;
    brine.fluid_density = 2000;
    solver.set_volume_def(pool, brine);
    CHECK(*solver.has_volume(pool) && solver.get_volume_def(pool)->fluid_density == 2000);

    const BodyId cube = add_cube(solver, {0, 1, 0});
    run_steps(solver, 600);
    CHECK(solver.get_immersion(cube)->fluid == pool);
    NEAR(solver.get_immersion(cube)->submerged_fraction, 0.5, 0.005);
    REFUSED(InvalidState, solver.set_volume_def(solver.get_body_colliders(cube)->front(), brine));

    solver.clear_volume(pool);
    run_steps(solver, 60);
    NEAR(position_of(solver, cube).y, -g / 2, 0.2);
}

TEST(an_explosion_strikes_what_its_lambda_takes) {
    Solver solver = weightless_solver();
    const BodyId taken = add_cube(solver, {10, 0, 0}), spared = add_cube(solver, {-10, 0, 0});
    ExplosionDef blast;
    blast.radius = blast.inner_radius = 20;
    CHECK(solver.get_explosion_hits(blast)->size() == 2);
    solver.explode(blast, [&](const Candidate &candidate) { return candidate.body == taken; });
    run_steps(solver, 3);
    NEAR(solver.get_linear_velocity(taken)->x, 1, 0.01);
    NEAR(solver.get_linear_velocity(spared)->x, 0, 0);
}
