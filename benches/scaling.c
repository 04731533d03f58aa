/* Measures how Tactus's costs grow with the world. README.md describes each command. */
#define _XOPEN_SOURCE 700
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "tactus.h"

#define STEP (1.0 / 60.0)
#define SAMPLES 61
#define WARM_UP 20

static uint32_t threads = 1;
/* Divides the large counts, for a quick trial. */
static size_t divisor = 1;
static TactusShapeId box, slab;

static void check(TactusStatus status) {
    if (status == TACTUS_OK) return;
    fprintf(stderr, "%s\n", tactus_last_error());
    exit(1);
}

static double now_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1e3 * (double)time.tv_sec + 1e-6 * (double)time.tv_nsec;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double samples[SAMPLES]) {
    qsort(samples, SAMPLES, sizeof *samples, compare);
    return samples[SAMPLES / 2];
}

static TactusProfile profile_of(const TactusSolver *solver) {
    TactusProfile profile;
    check(tactus_get_profile(solver, TACTUS_PROFILE_LAST_FRAME, &profile, sizeof profile));
    return profile;
}

static TactusBodyId add(TactusSolver *solver, uint32_t kind, TactusShapeId shape, TactusPosition at, int can_sleep) {
    TactusBodyDef def;
    TactusColliderDef collider;
    TactusBodyId body;
    check(tactus_body_def_init(&def, sizeof def));
    def.kind = kind;
    def.transform.position = at;
    if (!can_sleep) def.sleep_speed = 0;
    check(tactus_create_body(solver, &def, &body));
    check(tactus_collider_def_init(&collider, sizeof collider));
    collider.shape = shape;
    check(tactus_create_collider(solver, body, &collider, NULL));
    return body;
}

static TactusSolver *create_world(uint32_t mode, TactusShapeId ground) {
    TactusSolverDef def;
    TactusSolver *solver;
    check(tactus_solver_def_init(&def, sizeof def));
    def.sync_mode = mode;
    def.thread_count = threads;
    check(tactus_create_solver(&def, &solver));
    add(solver, TACTUS_BODY_STATIC, ground, (TactusPosition){0, -0.5, 0}, 1);
    return solver;
}

/* A square of stacks of 1 m boxes, 2 m apart, from (x, 0) onwards. */
static void add_boxes(TactusSolver *solver, size_t count, size_t height, double x, int can_sleep) {
    size_t side = (size_t)ceil(sqrt((double)count / (double)height));
    for (size_t i = 0; i < count; i++) {
        size_t stack = i / height;
        TactusPosition at = {x + 2.0 * (double)(stack % side), 0.5 + (double)(i % height), 2.0 * (double)(stack / side)};
        add(solver, TACTUS_BODY_DYNAMIC, box, at, can_sleep);
    }
}

static double time_frame(TactusSolver *solver) {
    double start = now_ms();
    check(tactus_update(solver, STEP));
    return now_ms() - start;
}

static void run_frames(TactusSolver *solver, int count) {
    for (int i = 0; i < count; i++) check(tactus_update(solver, STEP));
}

static double median_frame(TactusSolver *solver) {
    double samples[SAMPLES];
    run_frames(solver, WARM_UP);
    for (int i = 0; i < SAMPLES; i++) samples[i] = time_frame(solver);
    return median(samples);
}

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

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } commands[] = {{"idle", bench_idle},     {"asynchronous", bench_asynchronous}, {"memory", bench_memory},
                    {"growth", bench_growth}, {"snapshot", bench_snapshot},         {"kinematic", bench_kinematic},
                    {"crowd", bench_crowd}};
    int wanted_threads = argc > 2 ? atoi(argv[2]) : 1, wanted_divisor = argc > 3 ? atoi(argv[3]) : 1;
    int is_valid = argc >= 2 && argc <= 4 && wanted_threads >= 1 && wanted_divisor >= 1 && wanted_divisor <= 1000;
    for (size_t i = 0; is_valid && i < sizeof commands / sizeof *commands; i++) {
        if (strcmp(argv[1], commands[i].name)) continue;
        threads = (uint32_t)wanted_threads;
        divisor = (size_t)wanted_divisor;
        check(tactus_create_box_shape((TactusVec3){0.5f, 0.5f, 0.5f}, &box));
        check(tactus_create_box_shape((TactusVec3){1000, 0.5f, 1000}, &slab));
        commands[i].run();
        return 0;
    }
    fprintf(stderr, "usage: scaling idle|asynchronous|memory|growth|snapshot|kinematic|crowd [THREADS [DIVISOR]]\n");
    return 2;
}
