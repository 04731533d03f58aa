/* What a step, a frame and a snapshot cost, and the memory, as the world grows. */
#include "common.h"

static void bench_idle(void) {
    const char *names[] = {"alone", "beside sleeping", "beside out of range"};
    double alone = 0;
    for (int kind = 0; kind < 3; kind++) {
        TactusSolver *solver = create_world(TACTUS_SYNC_MODE_SYNCHRONOUS, slab);
        add_boxes(solver, 1000, 1, 0, 0);
        if (kind > 0) add_boxes(solver, 100000 / divisor, 1, 300, kind == 1);
        if (kind == 2) check(tactus_set_observers(solver, &(TactusPosition){0, 0, 0}, 1, 200));
        run_frames(solver, 60);
        double frame = median_frame(solver);
        if (kind == 0) alone = frame;
        TactusProfile profile = profile_of(solver);
        printf("%-20s %6u awake %7u asleep %7u out of range: %.4f ms a frame, %+.1f%%\n", names[kind],
               profile.awake_body_count, profile.asleep_body_count, profile.out_of_range_body_count, frame,
               100 * (frame / alone - 1));
        check(tactus_destroy_solver(solver));
    }
}

static void bench_asynchronous(void) {
    for (size_t count = 1000; count <= 16000; count *= 4) {
        TactusSolver *solver = create_world(TACTUS_SYNC_MODE_ASYNCHRONOUS, slab);
        double held[SAMPLES], step[SAMPLES];
        add_boxes(solver, count / divisor, 5, 0, 0);
        for (int i = -WARM_UP; i < SAMPLES; i++) {
            double frame = time_frame(solver);
            if (i >= 0) held[i] = frame, step[i] = 1e3 * profile_of(solver).simulation_seconds;
            /* Rendering, which lasts at least as long as the step. */
            for (uint32_t done = 0; !done; check(tactus_is_simulation_done(solver, &done))) {
                nanosleep(&(struct timespec){0, 4000000}, NULL);
            }
        }
        printf("%6zu boxes: tactus_update %.4f ms, step %.3f ms, %.1f%%\n", count / divisor, median(held), median(step),
               100 * median(held) / median(step));
        check(tactus_destroy_solver(solver));
    }
}

static double peak_resident_bytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (double)usage.ru_maxrss;
#else
    return 1024.0 * (double)usage.ru_maxrss;
#endif
}

static void measure_memory(size_t count) {
    double before = peak_resident_bytes();
    TactusSolver *solver = create_world(TACTUS_SYNC_MODE_SYNCHRONOUS, slab);
    add_boxes(solver, count, 1, 0, 1);
    run_frames(solver, 90);
    printf("%7zu boxes: peak resident %.0f bytes a body; the profile then counts %.0f\n", count,
           (peak_resident_bytes() - before) / (double)count, (double)profile_of(solver).memory_bytes / (double)count);
    check(tactus_destroy_solver(solver));
}

/* A process has only one peak, so each size gets its own. */
static void bench_memory(void) {
    for (size_t count = 20000; count <= 200000; count *= 10) {
        int status = 1;
        fflush(stdout);
        pid_t child = fork();
        if (child == 0) {
            measure_memory(count / divisor);
            exit(0);
        }
        if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0) exit(1);
    }
}

static void bench_growth(void) {
    const size_t counts[] = {10000, 30000, 100000};
    double smallest = 0;
    for (int i = 0; i < 3; i++) {
        size_t count = counts[i] / divisor;
        double per_body = 1e3 / (double)count, start = now_ms();
        TactusSolver *solver = create_world(TACTUS_SYNC_MODE_SYNCHRONOUS, slab);
        add_boxes(solver, count, 5, 0, 0);
        double creation = (now_ms() - start) * per_body, first = time_frame(solver) * per_body;
        double step = median_frame(solver) * per_body;
        if (i == 0) smallest = step;
        printf("%7zu boxes, microseconds a body: creation %.3f, first step %.3f, later steps %.3f (x%.2f)\n", count,
               creation, first, step, step / smallest);
        check(tactus_destroy_solver(solver));
    }
}

/* Boxes that were made in no order of place, and fall through the air. */
static void bench_debris(void) {
    for (size_t count = 5000; count <= 50000; count *= 10) {
        TactusSolver *solver = create_world(TACTUS_SYNC_MODE_SYNCHRONOUS, slab);
        double side = 4 * sqrt((double)(count / divisor));
        srand48(1);
        for (size_t i = 0; i < count / divisor; i++) {
            TactusPosition at = {side * drand48(), 50 + 40 * drand48(), side * drand48()};
            TactusVec3 velocity = {(float)(6 * drand48() - 3), 6, (float)(6 * drand48() - 3)};
            check(tactus_set_linear_velocity(solver, add(solver, TACTUS_BODY_DYNAMIC, box, at, 1), velocity));
        }
        printf("%6zu boxes in flight: %.3f us each in a frame\n", count / divisor,
               1e3 * median_frame(solver) / (double)(count / divisor));
        check(tactus_destroy_solver(solver));
    }
}

/* Level squares of 4 m, from -1 in x and z, at the height of the slab's top. */
static TactusShapeId create_level(size_t side) {
    size_t row = side + 1;
    TactusVec3 *vertices = malloc(row * row * sizeof *vertices);
    uint32_t *indices = malloc(6 * side * side * sizeof *indices);
    TactusShapeId level;
    for (size_t i = 0; i < row * row; i++) {
        vertices[i] = (TactusVec3){4.0f * (float)(i % row) - 1, 0.5f, 4.0f * (float)(i / row) - 1};
    }
    for (size_t i = 0; i < side * side; i++) {
        uint32_t near = (uint32_t)(i / side * row + i % side), far = near + (uint32_t)row;
        memcpy(indices + 6 * i, (uint32_t[]){near, far, near + 1, near + 1, far, far + 1}, 6 * sizeof *indices);
    }
    check(tactus_create_mesh_shape(vertices, row * row, indices, 2 * side * side, &level));
    free(vertices);
    free(indices);
    return level;
}

/* As a rollback host does: a snapshot each frame, of which the last few are kept. */
static void measure_snapshots(TactusShapeId ground, size_t triangles) {
    enum { KEPT = 8 };
    TactusSolver *solver = create_world(TACTUS_SYNC_MODE_SYNCHRONOUS, ground);
    TactusSnapshot *kept[KEPT];
    double take[SAMPLES], restore[SAMPLES];
    size_t bytes;
    add_boxes(solver, 1000, 1, 0, 0);
    double step = median_frame(solver), start = now_ms();
    for (int i = 0; i < KEPT; i++) check(tactus_take_snapshot(solver, &kept[i]));
    double fresh = (now_ms() - start) / KEPT;
    for (int i = 0; i < SAMPLES; i++) {
        run_frames(solver, 1);
        start = now_ms();
        check(tactus_destroy_snapshot(kept[i % KEPT]));
        check(tactus_take_snapshot(solver, &kept[i % KEPT]));
        take[i] = now_ms() - start;
    }
    for (int i = 0; i < SAMPLES; i++) {
        start = now_ms();
        check(tactus_restore_snapshot(solver, kept[i % KEPT]));
        restore[i] = now_ms() - start;
        run_frames(solver, 1);
    }
    check(tactus_get_snapshot_size(kept[0], &bytes));
    printf("%7zu triangles: step %.3f ms, take %.3f ms (%.3f into new memory), restore %.3f ms, %zu bytes\n", triangles,
           step, median(take), fresh, median(restore), bytes);
    for (int i = 0; i < KEPT; i++) check(tactus_destroy_snapshot(kept[i]));
    check(tactus_destroy_solver(solver));
}

static void bench_snapshot(void) {
    const size_t sides[] = {20, 20 + 680 / divisor};
    measure_snapshots(slab, 0);
    for (int i = 0; i < 2; i++) {
        TactusShapeId level = create_level(sides[i]);
        measure_snapshots(level, 2 * sides[i] * sides[i]);
        check(tactus_release_shape(level));
    }
}

enum { WINDOW = 8 };

/* With `kept`, each frame begins by replacing one of those. */
static void play_window(TactusSolver *solver, TactusSnapshot **kept) {
    for (int i = 0; i < WINDOW; i++) {
        if (kept && kept[i]) check(tactus_destroy_snapshot(kept[i]));
        if (kept) check(tactus_take_snapshot(solver, &kept[i]));
        run_frames(solver, 1);
    }
}

static TactusSolver *create_level_of_boxes(size_t statics, int is_mixed) {
    TactusSolver *solver = create_world(TACTUS_SYNC_MODE_SYNCHRONOUS, slab);
    for (size_t mover = 0, made = 0; mover < 1000; mover++) {
        for (; made < (is_mixed ? statics * (mover + 1) / 1000 : statics); made++) {
            add(solver, TACTUS_BODY_STATIC, box, (TactusPosition){100 + made % 300 * 3.0, 0.5, made / 300 * 3.0}, 1);
        }
        add(solver, TACTUS_BODY_DYNAMIC, box, (TactusPosition){mover % 32 * 2.0, 0.5, mover / 32 * 2.0}, 0);
    }
    run_frames(solver, WARM_UP);
    return solver;
}

/* The three are timed in turn, so that they meet the same noise. The plain steps are those of a solver with no snapshot. */
static void measure_rollback(const char *name, size_t statics, int is_mixed) {
    TactusSolver *solvers[3];
    TactusSnapshot *kept[3][WINDOW] = {{0}};
    double samples[3][SAMPLES];
    size_t bytes;
    for (int way = 0; way < 3; way++) solvers[way] = create_level_of_boxes(statics, is_mixed);
    for (int way = 1; way < 3; way++) play_window(solvers[way], kept[way]);
    for (int i = 0; i < SAMPLES; i++) {
        for (int way = 0; way < 3; way++) {
            double start = now_ms();
            if (way > 0) check(tactus_restore_snapshot(solvers[way], kept[way][0]));
            play_window(solvers[way], way == 2 ? kept[way] : NULL);
            samples[way][i] = now_ms() - start;
        }
    }
    check(tactus_get_snapshot_size(kept[2][0], &bytes));
    double steps = median(samples[0]);
    printf("%-22s 8 steps %.3f ms; restored and replayed %.2f times that, or %.2f with snapshots of %zu bytes\n", name,
           steps, median(samples[1]) / steps, median(samples[2]) / steps, bytes);
    for (int i = 0; i < 2 * WINDOW; i++) check(tactus_destroy_snapshot(kept[1 + i / WINDOW][i % WINDOW]));
    for (int way = 0; way < 3; way++) check(tactus_destroy_solver(solvers[way]));
}

static void bench_rollback(void) {
    measure_rollback("alone:", 0, 0);
    measure_rollback("after static boxes:", 100000 / divisor, 0);
    measure_rollback("among static boxes:", 100000 / divisor, 1);
}

/* Each lift carries a walking character, who holds a weapon. */
static void measure_kinematic_phase(size_t sleepers) {
    enum { LIFTS = 20 };
    TactusSolver *solver = create_world(TACTUS_SYNC_MODE_SYNCHRONOUS, slab);
    TactusBodyId lifts[LIFTS], riders[LIFTS];
    TactusCharacterDef def;
    double samples[SAMPLES];
    check(tactus_character_def_init(&def, sizeof def));
    for (int i = 0; i < LIFTS; i++) {
        lifts[i] = add(solver, TACTUS_BODY_KINEMATIC, box, (TactusPosition){-10, 2, 5.0 * i}, 1);
        def.position = (TactusPosition){-10, 2.5, 5.0 * i};
        check(tactus_create_character(solver, &def, &riders[i]));
        TactusBodyId weapon = add(solver, TACTUS_BODY_KINEMATIC, box, def.position, 1);
        check(tactus_attach_body(solver, weapon, riders[i], (TactusTransform){{1.5, 1.5, 0}, {0, 0, 0, 1}}));
    }
    add_boxes(solver, sleepers, 1, 0, 1);
    for (int frame = -90; frame < SAMPLES; frame++) {
        for (int i = 0; i < LIFTS; i++) {
            TactusTransform lift = {{-10, 2 + sin((frame + 90) * STEP), 5.0 * i}, {0, 0, 0, 1}};
            check(tactus_move_kinematic(solver, lifts[i], lift));
            check(tactus_move_character(solver, riders[i], (TactusVec3){frame % 2 ? 0.01f : -0.01f, -0.01f, 0}));
        }
        run_frames(solver, 1);
        if (frame >= 0) samples[frame] = 1e3 * profile_of(solver).kinematic_seconds;
    }
    printf("%d lifts with riders beside %6u sleeping boxes: %.4f ms a frame\n", LIFTS,
           profile_of(solver).asleep_body_count, median(samples));
    check(tactus_destroy_solver(solver));
}

static void bench_kinematic(void) {
    measure_kinematic_phase(100);
    measure_kinematic_phase(100000 / divisor);
}

/* The characters start at one point, and then walk outward. */
static void measure_crowd(size_t count) {
    TactusSolver *solver = create_world(TACTUS_SYNC_MODE_SYNCHRONOUS, slab);
    TactusBodyId *crowd = malloc(count * sizeof *crowd);
    TactusCharacterDef def;
    double samples[SAMPLES];
    check(tactus_character_def_init(&def, sizeof def));
    double start = now_ms();
    for (size_t i = 0; i < count; i++) check(tactus_create_character(solver, &def, &crowd[i]));
    check(tactus_update(solver, STEP));
    double first = now_ms() - start;
    for (int frame = 0; frame < SAMPLES; frame++) {
        start = now_ms();
        for (size_t i = 0; i < count; i++) {
            TactusTransform pose;
            check(tactus_get_transform(solver, crowd[i], &pose));
            float x = (float)pose.position.x, z = (float)pose.position.z, pace = 1.5f / fmaxf(hypotf(x, z), 0.1f);
            check(tactus_steer_character(solver, crowd[i], (TactusVec3){x * pace, 0, z * pace}, 0));
        }
        check(tactus_update(solver, STEP));
        samples[frame] = now_ms() - start;
    }
    printf("%5zu characters from one point: %.1f us each to make and spread, %.1f us each in a frame of walking\n", count,
           1e3 * first / (double)count, 1e3 * median(samples) / (double)count);
    free(crowd);
    check(tactus_destroy_solver(solver));
}

static void bench_crowd(void) {
    for (size_t count = 200; count <= 20000; count *= 10) measure_crowd((count + divisor - 1) / divisor);
}
