// Belts and breakable colliders, through the wrapper.
#include "support.hpp"

TEST(a_belt_carries_a_crate_through_a_pane_that_breaks) {
    Solver solver = *Solver::create();
    const BodyId level = *solver.create_body(BodyDef(BodyKind::Static));
    const Shape slab = *Shape::box({20, 0.1f, 2}), sheet = *Shape::box({0.01f, 2, 2});
    ColliderDef belt(slab), pane(sheet);
    belt.surface_velocity = {2, 0, 0};
    belt.friction_combine = Combine::Maximum;
    pane.break_impulse = 0.01f;
    solver.create_collider(level, belt).check();
    const ColliderId glass = *solver.create_collider(level, pane);
    const BodyId crate = add_cube(solver, {-2, 0.6, 0});
    for (int frame = 0; frame < 180; frame++) solver.update(one_step);
    NEAR(solver.get_linear_velocity(crate)->x, 2, 0.01);
    int breaks = 0;
    for (const Event &event : *solver.poll_events()) {
        breaks += event.kind == EventKind::ContactBroken && event.collider_a == glass && event.body_b == crate;
    }
    CHECK(breaks == 1);
}
