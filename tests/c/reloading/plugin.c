/* A game that an editor loads and unloads. */
#include "plugin.h"

#include "../everything.h"

static Scene scene;

static void open_scene(TactusAllocate allocate, TactusDeallocate deallocate) {
    OK(tactus_set_allocator(allocate, deallocate, NULL));
    scene = create_scene(solver_def(TACTUS_SYNC_MODE_ASYNCHRONOUS, 3), 200);
}

/* The writes make the threads wait for each other. */
static void query(void) {
    for (int round = 0; round < 50; round++) {
        query_scene(scene);
        OK(tactus_destroy_body(scene.solver, add_crate(scene.solver, 0, 50, 0)));
    }
}

static void discard(TactusJob job, void *job_data, void *unused) { (void)job, (void)job_data, (void)unused; }

static void play(void) {
    TactusSolverDef def = solver_def(TACTUS_SYNC_MODE_ASYNCHRONOUS, 2);
    def.submit_job = discard;
    play_scene(scene, 5), use_everything(def, 10, 1);
}

static void close_scene(void) { copy_scene(scene), destroy_scene(scene); }

static void glance(void) {
    TactusSolver *solver = create_solver(solver_def(TACTUS_SYNC_MODE_ASYNCHRONOUS, 0));
    TactusSnapshot *snapshot;
    size_t count;
    OK(tactus_destroy_body(solver, add_heap(solver, 2)));
    OK(tactus_update(solver, STEP));
    const TactusVec3 down = {0, -9, 0};
    OK(tactus_cast_ray_all(solver, at(0, 5, 0).position, down, NULL, NULL, sizeof(TactusHit), 0, &count));
    OK(tactus_take_snapshot(solver, &snapshot));
    OK(tactus_destroy_solver(solver));
    OK(tactus_destroy_snapshot(snapshot));
}

const Plugin plugin = {open_scene, query, play, close_scene, glance};
