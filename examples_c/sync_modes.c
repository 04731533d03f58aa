// Runs one heap in each sync mode at an uneven frame rate, and prints what each costs the host's thread.
// Usage: sync_modes [BOXES [FRAMES]]
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <tactus.h>
#include <time.h>
#ifdef _WIN32
#include <windows.h>
#endif

static void check(TactusStatus status) {
    if (status != TACTUS_OK) {
        fprintf(stderr, "%s\n", tactus_last_error());
        exit(1);
    }
}

#ifdef _WIN32
static double now(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

static void sleep_for(double seconds) { Sleep((DWORD)(seconds * 1e3)); }
#else
static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void sleep_for(double seconds) { nanosleep(&(struct timespec){0, (long)(seconds * 1e9)}, NULL); }
#endif

// Stands in for the host's own work, which asynchronous steps run beside.
static void render_until(double deadline) {
    double left = deadline - now();
    if (left > 0) sleep_for(left);
}

static TactusBodyId add_body(TactusSolver *solver, uint32_t kind, TactusShapeId shape, TactusPosition position) {
    TactusBodyDef def;
    TactusColliderDef collider;
    TactusBodyId body;
    check(tactus_body_def_init(&def, sizeof def));
    def.kind = kind;
    def.transform.position = position;
    check(tactus_create_body(solver, &def, &body));
    check(tactus_collider_def_init(&collider, sizeof collider));
    collider.shape = shape;
    check(tactus_create_collider(solver, body, &collider, NULL));
    return body;
}

static void add_heap(TactusSolver *solver, TactusBodyId *boxes, int count) {
    TactusShapeId floor, box;
    check(tactus_create_box_shape((TactusVec3){100, 0.5f, 100}, &floor));
    check(tactus_create_box_shape((TactusVec3){0.4f, 0.4f, 0.4f}, &box));
    add_body(solver, TACTUS_BODY_STATIC, floor, (TactusPosition){0, -0.5, 0});
    for (int i = 0; i < count; i++) {
        int layer = i / 225;
        double stagger = 0.45 * (layer % 2);
        TactusPosition position = {i % 15 + stagger, 0.5 + 0.9 * layer, i / 15 % 15 + stagger};
        boxes[i] = add_body(solver, TACTUS_BODY_DYNAMIC, box, position);
    }
    check(tactus_release_shape(floor));
    check(tactus_release_shape(box));
}

static void run(uint32_t mode, const char *name, int box_count, int frame_count) {
    TactusBodyId *boxes = calloc((size_t)box_count, sizeof *boxes);
    TactusMatrix *matrices = calloc((size_t)box_count, sizeof *matrices);
    TactusSolverDef def;
    TactusSolver *solver;
    check(tactus_solver_def_init(&def, sizeof def));
    def.sync_mode = mode;
    def.enable_sleep = 0;
    check(tactus_create_solver(&def, &solver));
    add_heap(solver, boxes, box_count);
    // The first step also loads the scene.
    check(tactus_start_simulation(solver, 1));
    check(tactus_complete_simulation(solver));

    double held = 0, worst = 0, delay = 0;
    TactusTimeInfo time;
    for (int frame = 0; frame < frame_count; frame++) {
        // From 8 to 26 ms, and the same in each mode.
        double frame_seconds = 0.008 + 0.003 * (frame * 5 % 7), began = now();
        check(tactus_update(solver, frame_seconds));
        double cost = now() - began;
        held += cost;
        worst = cost > worst ? cost : worst;
        check(tactus_get_interpolated_matrices(solver, boxes, (size_t)box_count, (TactusPosition){0, 5, 30}, matrices));
        check(tactus_get_time(solver, &time, sizeof time));
        delay += time.target_seconds - time.display_seconds;
        render_until(began + frame_seconds);
    }

    TactusTransform top;
    check(tactus_complete_simulation(solver));
    check(tactus_get_transform(solver, boxes[box_count - 1], &top));
    printf("%-18s %9.3f %9.3f %9.1f   %.12f\n", name, 1e3 * held / frame_count, 1e3 * worst, 1e3 * delay / frame_count,
           top.position.y);
    check(tactus_destroy_solver(solver));
    free(matrices);
    free(boxes);
}

int main(int argc, char **argv) {
    int boxes = argc > 1 ? atoi(argv[1]) : 2000, frames = argc > 2 ? atoi(argv[2]) : 90;
    if (boxes < 1 || frames < 1) {
        fprintf(stderr, "usage: %s [BOXES [FRAMES]]\n", argv[0]);
        return 2;
    }
    printf("%d boxes; milliseconds in tactus_update, and by which drawing trails the clock\n", boxes);
    printf("%-18s %9s %9s %9s   %s\n", "mode", "mean", "worst", "delay", "last box's final height");
    run(TACTUS_SYNC_MODE_SYNCHRONOUS, "synchronous", boxes, frames);
    run(TACTUS_SYNC_MODE_SYNCHRONOUS_FIXED, "synchronous fixed", boxes, frames);
    run(TACTUS_SYNC_MODE_ASYNCHRONOUS, "asynchronous", boxes, frames);
    return 0;
}
