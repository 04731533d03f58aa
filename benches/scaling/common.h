/* The worlds and the timing that the commands of scaling.c share. */
#ifndef SCALING_COMMON_H
#define SCALING_COMMON_H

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

#endif
