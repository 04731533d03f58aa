// A car on four wheel joints: it settles on its springs, speeds up, turns and brakes.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tactus.h>

static void check(TactusStatus status) {
    if (status == TACTUS_OK) return;
    fprintf(stderr, "%s\n", tactus_last_error());
    exit(1);
}

static TactusBodyId add_body(TactusSolver *solver, uint32_t kind, TactusPosition at, float mass, TactusShapeId shape) {
    TactusBodyDef def;
    TactusColliderDef collider;
    TactusBodyId body;
    check(tactus_body_def_init(&def, sizeof def));
    def.kind = kind;
    def.transform.position = at;
    def.mass = mass;
    check(tactus_create_body(solver, &def, &body));
    check(tactus_collider_def_init(&collider, sizeof collider));
    collider.shape = shape;
    collider.friction = 1;
    check(tactus_create_collider(solver, body, &collider, NULL));
    return body;
}

// The car faces along z, so the axle is along x. The suspension and the steering take the chassis's up.
static TactusJointId add_wheel(TactusSolver *solver, TactusBodyId chassis, TactusShapeId tyre, double x, double z) {
    TactusPosition hub = {x, 0.35, z};
    TactusJointDef def;
    TactusJointAxisDef suspension;
    TactusJointId joint;
    check(tactus_joint_def_init(&def, sizeof def));
    def.kind = TACTUS_JOINT_WHEEL;
    def.body_a = chassis;
    def.body_b = add_body(solver, TACTUS_BODY_DYNAMIC, hub, 20, tyre);
    check(tactus_create_joint_at(solver, &def, hub, (TactusVec3){1, 0, 0}, &joint));
    check(tactus_joint_axis_def_init(&suspension, sizeof suspension));
    suspension.lower = -0.1f;
    suspension.upper = 0.2f;
    suspension.spring_stiffness = 35000;
    suspension.spring_damping = 3500;
    check(tactus_set_joint_axis_def(solver, joint, TACTUS_JOINT_AXIS_LINEAR_Y, &suspension));
    return joint;
}

// Wheels 0 and 1 steer, 2 and 3 drive, and all four brake. A motor that aims at a speed of 0 is a brake.
static void drive(TactusSolver *solver, const TactusJointId wheels[4], float throttle, float steering, float brake) {
    for (int i = 0; i < 4; i++) {
        int drives = i >= 2 && brake == 0;
        float speed = drives ? 100 : 0, torque = drives ? 500 * throttle : 600 * brake;
        check(tactus_set_joint_motor(solver, wheels[i], TACTUS_JOINT_AXIS_ANGULAR_X, speed, torque));
        if (i < 2) check(tactus_set_joint_limits(solver, wheels[i], TACTUS_JOINT_AXIS_ANGULAR_Y, steering, steering));
    }
}

int main(void) {
    TactusSolver *solver;
    TactusShapeId ground, box, tyre;
    check(tactus_create_solver(NULL, &solver));
    check(tactus_create_box_shape((TactusVec3){200, 0.5f, 200}, &ground));
    check(tactus_create_box_shape((TactusVec3){0.7f, 0.25f, 2}, &box));
    check(tactus_create_sphere_shape(0.35f, &tyre));
    add_body(solver, TACTUS_BODY_STATIC, (TactusPosition){0, -0.5, 0}, 0, ground);
    TactusBodyId chassis = add_body(solver, TACTUS_BODY_DYNAMIC, (TactusPosition){0, 0.7, 0}, 1000, box);
    TactusJointId wheels[4];
    for (int i = 0; i < 4; i++) wheels[i] = add_wheel(solver, chassis, tyre, i % 2 ? 0.85 : -0.85, i < 2 ? 1.3 : -1.3);
    check(tactus_release_shape(ground));
    check(tactus_release_shape(box));
    check(tactus_release_shape(tyre));

    puts("time  doing     x (m)   z (m)  speed (m/s)  front spring (mm)  its load (N)");
    for (int frame = 0; frame < 12 * 60; frame++) {
        double time = frame / 60.0;
        const char *doing = time < 1 ? "resting" : time < 5 ? "driving" : time < 9 ? "turning" : "braking";
        float steering = (float)(0.12 * fmax(0, fmin(1, fmin(time - 5, 9 - time))));
        drive(solver, wheels, time >= 1 && time < 5, steering, time >= 9);
        check(tactus_update(solver, 1.0 / 60));
        if (frame % 60 != 59) continue;
        TactusTransform drawn;
        TactusVec3 velocity;
        TactusJointState front;
        check(tactus_get_interpolated_transform(solver, chassis, &drawn));
        check(tactus_get_linear_velocity(solver, chassis, &velocity));
        check(tactus_get_joint_state(solver, wheels[0], &front, sizeof front));
        printf("%2.0f s  %s %7.2f %7.2f %12.2f %18.0f %13.0f\n", time, doing, drawn.position.x, drawn.position.z,
               hypot(velocity.x, velocity.z), 1000 * front.translation.y, -front.force.y);
    }
    return tactus_destroy_solver(solver);
}
