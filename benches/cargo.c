/* Measures what awake cargo costs on a steady carrier, against the same on a still one. */
#define _XOPEN_SOURCE 700
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "tactus.h"

#define STEP (1.0 / 60.0)
#define SIDE 20
#define WARM_UP 60
#define FRAMES 320

typedef enum { POSED, VELOCITY, DYNAMIC } Kind;

typedef struct {
    TactusSolver *solver;
    TactusBodyId deck;
    Kind kind;
    float speed;
    double seconds;
} Ferry;

static TactusShapeId crate, deck, terrain;

static void check(TactusStatus status) {
    if (status == TACTUS_OK) return;
    fprintf(stderr, "%s\n", tactus_last_error());
    exit(1);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static TactusBodyId add(TactusSolver *solver, uint32_t kind, TactusShapeId shape, TactusPosition at, float speed) {
    TactusBodyDef def;
    TactusColliderDef collider;
    TactusBodyId body;
    check(tactus_body_def_init(&def, sizeof def));
    def.kind = kind;
    def.transform.position = at;
    def.linear_velocity.x = speed;
    if (shape == deck) def.gravity_scale = 0, def.mass = 1e12f;
    check(tactus_create_body(solver, &def, &body));
    check(tactus_collider_def_init(&collider, sizeof collider));
    collider.shape = shape;
    check(tactus_create_collider(solver, body, &collider, NULL));
    return body;
}

/* A valley along x, whose bounds hold the whole ferry. */
static TactusShapeId create_valley(void) {
    const TactusVec3 corners[] = {{-100, 100, -400}, {900, 100, -400}, {-100, -20, 0},
                                  {900, -20, 0},     {-100, 100, 400}, {900, 100, 400}};
    const uint32_t triangles[] = {0, 2, 1, 1, 2, 3, 2, 4, 3, 3, 4, 5};
    TactusShapeId shape;
    check(tactus_create_mesh_shape(corners, 6, triangles, 4, &shape));
    return shape;
}

static Ferry create_ferry(Kind kind, float speed, int layers, uint32_t threads) {
    TactusSolverDef def;
    Ferry ferry = {.kind = kind, .speed = speed};
    check(tactus_solver_def_init(&def, sizeof def));
    def.thread_count = threads;
    def.enable_sleep = 0;
    check(tactus_create_solver(&def, &ferry.solver));
    add(ferry.solver, TACTUS_BODY_STATIC, terrain, (TactusPosition){0, 0, 0}, 0);
    ferry.deck = add(ferry.solver, kind == DYNAMIC ? TACTUS_BODY_DYNAMIC : TACTUS_BODY_KINEMATIC, deck,
                     (TactusPosition){0, -0.5, 0}, kind == POSED ? 0 : speed);
    for (int i = 0; i < SIDE * SIDE * layers; i++) {
        TactusPosition at = {1.5 * (i % SIDE - SIDE / 2), 0.5 + i / (SIDE * SIDE), 1.5 * (i / SIDE % SIDE - SIDE / 2)};
        add(ferry.solver, TACTUS_BODY_DYNAMIC, crate, at, speed);
    }
    return ferry;
}

static void play(Ferry *ferry, int frame) {
    double start = now();
    TactusTransform pose = {{ferry->speed * STEP * frame, -0.5, 0}, {0, 0, 0, 1}};
    if (ferry->kind == POSED) check(tactus_move_kinematic(ferry->solver, ferry->deck, pose));
    check(tactus_update(ferry->solver, STEP));
    if (frame > WARM_UP) ferry->seconds += now() - start;
}

int main(int argc, char **argv) {
    static const char *const names[] = {"posed", "velocity", "dynamic"};
    static const float speeds[] = {0, 3, 30, 100};
    enum { SPEEDS = sizeof speeds / sizeof *speeds };
    int threads = argc > 1 ? atoi(argv[1]) : 1;
    if (argc > 2 || threads < 1) return fprintf(stderr, "usage: cargo [THREADS]\n"), 2;
    check(tactus_create_box_shape((TactusVec3){0.5f, 0.5f, 0.5f}, &crate));
    check(tactus_create_box_shape((TactusVec3){SIDE, 0.5f, SIDE}, &deck));
    terrain = create_valley();
    for (int layers = 1; layers <= 5; layers += 4) {
        for (Kind kind = POSED; kind <= DYNAMIC; kind++) {
            Ferry ferries[SPEEDS];
            for (int i = 0; i < SPEEDS; i++) ferries[i] = create_ferry(kind, speeds[i], layers, (uint32_t)threads);
            /* They take turns, so that all meet the same noise. */
            for (int first = 1; first <= WARM_UP + FRAMES; first += 20)
                for (int i = 0; i < SPEEDS; i++)
                    for (int frame = first; frame < first + 20; frame++) play(&ferries[i], frame);
            printf("%d crates, %s: %.3f ms still", SIDE * SIDE * layers, names[kind], 1e3 * ferries[0].seconds / FRAMES);
            for (int i = 1; i < SPEEDS; i++) printf(", x%.2f at %g m/s", ferries[i].seconds / ferries[0].seconds, speeds[i]);
            puts("");
            for (int i = 0; i < SPEEDS; i++) check(tactus_destroy_solver(ferries[i].solver));
        }
    }
    return 0;
}
