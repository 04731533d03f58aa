// lift.c with tactus_update written out, as a host does to put its own work between the phases.
#include "lift_scene.h"

static void step_and_wait(TactusSolver *solver, uint32_t steps) {
    check(tactus_start_simulation(solver, steps));
    check(tactus_complete_simulation(solver));
    check(tactus_update_kinematics(solver));
}

static void run_frame(Scene *scene, uint32_t sync_mode, double frame_seconds) {
    TactusSolver *solver = scene->solver;
    uint32_t steps = 0;
    check(tactus_advance_clock(solver, frame_seconds, &steps));
    // Completing first lets the game read the newest results.
    if (sync_mode == TACTUS_SYNC_MODE_ASYNCHRONOUS && steps > 0) check(tactus_complete_simulation(solver));

    animate(scene, frame_seconds);
    check(tactus_update_kinematics(solver));
    // From here on, queries and sensor events show this frame's lift, character and weapon.

    if (sync_mode == TACTUS_SYNC_MODE_ASYNCHRONOUS) {
        check(tactus_start_simulation(solver, steps));
    } else if (sync_mode == TACTUS_SYNC_MODE_SYNCHRONOUS) {
        step_and_wait(solver, steps);
    } else {
        check(tactus_start_simulation(solver, 0));
        for (uint32_t step = 0; step < steps; step++) step_and_wait(solver, 1);
    }
    measure(scene);
}

int main(void) { return compare(run_frame); }
