/* Runs a scene on Tactus at its default settings. README.md gives the formats. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "tactus.h"

#define STEP_SECONDS (1.0 / 60.0)

typedef struct Body {
    TactusBodyId id;
    TactusPosition start;
} Body;

typedef struct Ray {
    TactusPosition origin;
    TactusVec3 translation;
} Ray;

typedef struct Scene {
    TactusSolver *solver;
    size_t steps, shape_count, body_count;
    TactusShapeId *shapes;
    Body *bodies;
} Scene;

static _Noreturn void fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(1);
}

static void check(TactusStatus status) {
    if (status != TACTUS_OK) fail(tactus_last_error());
}

static double now_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

static void *resize(void *items, size_t count, size_t size) {
    items = realloc(items, (count ? count : 1) * size);
    if (!items) fail("out of memory");
    return items;
}

/* Makes room for one more item, by doubling whenever the count is a power of two. */
static void *grow(void *items, size_t count, size_t size) {
    return count & (count - 1) ? items : resize(items, 2 * count, size);
}

static FILE *open_file(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        exit(1);
    }
    return file;
}

static float read_float(FILE *file) {
    float value;
    if (fscanf(file, "%f", &value) != 1) fail("expected a number");
    return value;
}

static size_t read_below(FILE *file, size_t end) {
    size_t value;
    if (fscanf(file, "%zu", &value) != 1 || value >= end) fail("expected a count or an index in range");
    return value;
}

static size_t read_count(FILE *file) { return read_below(file, UINT32_MAX); }

static TactusVec3 read_vec(FILE *file) {
    float x = read_float(file), y = read_float(file), z = read_float(file);
    return (TactusVec3){x, y, z};
}

static TactusPosition read_position(FILE *file) {
    TactusVec3 at = read_vec(file);
    return (TactusPosition){at.x, at.y, at.z};
}

static TactusVec3 *read_points(FILE *file, size_t count) {
    TactusVec3 *points = resize(NULL, count, sizeof *points);
    for (size_t i = 0; i < count; i++) points[i] = read_vec(file);
    return points;
}

static TactusShapeId read_shape(FILE *file, const char *word) {
    TactusShapeId shape;
    if (!strcmp(word, "box")) {
        check(tactus_create_box_shape(read_vec(file), &shape));
    } else if (!strcmp(word, "sphere")) {
        check(tactus_create_sphere_shape(read_float(file), &shape));
    } else if (!strcmp(word, "capsule")) {
        float half_height = read_float(file);
        check(tactus_create_capsule_shape(half_height, read_float(file), &shape));
    } else if (!strcmp(word, "hull")) {
        size_t count = read_count(file);
        TactusVec3 *points = read_points(file, count);
        check(tactus_create_hull_shape(points, count, &shape));
        free(points);
    } else if (!strcmp(word, "mesh")) {
        size_t count = read_count(file), triangles = read_count(file);
        TactusVec3 *points = read_points(file, count);
        uint32_t *indices = resize(NULL, 3 * triangles, sizeof *indices);
        for (size_t i = 0; i < 3 * triangles; i++) indices[i] = (uint32_t)read_below(file, count);
        check(tactus_create_mesh_shape(points, count, indices, triangles, &shape));
        free(indices);
        free(points);
    } else {
        fail("unknown record");
    }
    return shape;
}

static Body read_body(FILE *file, const Scene *scene) {
    static const uint32_t kinds[] = {TACTUS_BODY_STATIC, TACTUS_BODY_KINEMATIC, TACTUS_BODY_DYNAMIC};
    TactusBodyDef def;
    TactusColliderDef collider;
    check(tactus_body_def_init(&def, sizeof def));
    check(tactus_collider_def_init(&collider, sizeof collider));
    def.kind = kinds[read_below(file, 3)];
    collider.shape = scene->shapes[read_below(file, scene->shape_count)];
    def.transform.position = read_position(file);
    collider.density = read_float(file);
    def.angular_velocity = read_vec(file);
    def.linear_velocity = read_vec(file);
    Body body = {.start = def.transform.position};
    check(tactus_create_body(scene->solver, &def, &body.id));
    check(tactus_create_collider(scene->solver, body.id, &collider, NULL));
    return body;
}

static void read_ball(FILE *file, const Scene *scene) {
    Body a = scene->bodies[read_below(file, scene->body_count)], b = scene->bodies[read_below(file, scene->body_count)];
    TactusPosition at = read_position(file);
    TactusJointDef def;
    check(tactus_joint_def_init(&def, sizeof def));
    def.kind = TACTUS_JOINT_BALL;
    def.body_a = a.id;
    def.body_b = b.id;
    def.frame_a.position = (TactusPosition){at.x - a.start.x, at.y - a.start.y, at.z - a.start.z};
    def.frame_b.position = (TactusPosition){at.x - b.start.x, at.y - b.start.y, at.z - b.start.z};
    check(tactus_create_joint(scene->solver, &def, NULL));
}

static uint32_t simd_level_from_environment(void) {
    const char *name = getenv("TACTUS_BENCH_SIMD");
    if (!name || !*name) return TACTUS_SIMD_LEVEL_AUTOMATIC;
    if (!strcmp(name, "baseline")) return TACTUS_SIMD_LEVEL_BASELINE;
    if (!strcmp(name, "avx2")) return TACTUS_SIMD_LEVEL_AVX2;
    if (!strcmp(name, "avx512")) return TACTUS_SIMD_LEVEL_AVX512;
    fail("TACTUS_BENCH_SIMD must be baseline, avx2 or avx512");
}

static Scene load(const char *path, uint32_t threads) {
    FILE *file = open_file(path);
    Scene scene = {0};
    unsigned sleep;
    if (fscanf(file, "steps %zu sleep %u", &scene.steps, &sleep) != 2) fail("expected `steps` and `sleep`");
    TactusSolverDef def;
    check(tactus_solver_def_init(&def, sizeof def));
    def.thread_count = threads;
    def.enable_sleep = sleep;
    def.max_simd_level = simd_level_from_environment();
    check(tactus_create_solver(&def, &scene.solver));
    for (char word[16]; fscanf(file, "%15s", word) == 1;) {
        if (!strcmp(word, "body")) {
            scene.bodies = grow(scene.bodies, scene.body_count, sizeof *scene.bodies);
            scene.bodies[scene.body_count] = read_body(file, &scene);
            scene.body_count++;
        } else if (!strcmp(word, "ball")) {
            read_ball(file, &scene);
        } else {
            scene.shapes = grow(scene.shapes, scene.shape_count, sizeof *scene.shapes);
            scene.shapes[scene.shape_count++] = read_shape(file, word);
        }
    }
    fclose(file);
    return scene;
}

static TactusHit cast(const Scene *scene, Ray ray) {
    TactusHit hit;
    check(tactus_cast_ray(scene->solver, ray.origin, ray.translation, NULL, &hit, sizeof hit));
    return hit;
}

static void add_profile(const Scene *scene, TactusProfile *sum) {
    TactusProfile frame;
    check(tactus_get_profile(scene->solver, TACTUS_PROFILE_LAST_FRAME, &frame, sizeof frame));
    sum->simulation_seconds += frame.simulation_seconds;
    sum->collision_seconds += frame.collision_seconds;
    sum->response_seconds += frame.response_seconds;
    sum->integration_seconds += frame.integration_seconds;
    sum->other_seconds += frame.other_seconds;
    sum->kinematic_seconds += frame.kinematic_seconds;
    sum->hand_over_seconds += frame.hand_over_seconds;
    sum->publish_seconds += frame.publish_seconds;
    sum->step_count += frame.step_count;
}

static void print_profile(const TactusProfile *sum) {
    double to_mean_ms = 1e3 / sum->step_count;
    fprintf(stderr, "mean ms: simulation %.3f = collision %.3f + response %.3f + integration %.3f + other %.3f; ",
            to_mean_ms * sum->simulation_seconds, to_mean_ms * sum->collision_seconds,
            to_mean_ms * sum->response_seconds, to_mean_ms * sum->integration_seconds, to_mean_ms * sum->other_seconds);
    fprintf(stderr, "kinematic phase %.3f, hand-over %.3f, publish %.3f\n", to_mean_ms * sum->kinematic_seconds,
            to_mean_ms * sum->hand_over_seconds, to_mean_ms * sum->publish_seconds);
}

static void time_steps(const Scene *scene) {
    const char *profiles = getenv("TACTUS_BENCH_PROFILE");
    TactusProfile sum = {0};
    for (size_t step = 0; step < scene->steps; step++) {
        double start = now_ms();
        check(tactus_update(scene->solver, STEP_SECONDS));
        cast(scene, (Ray){{0, 100, 0}, {0, -200, 0}});
        printf("%.6f ", now_ms() - start);
        if (profiles && !strcmp(profiles, "1")) add_profile(scene, &sum);
    }
    printf("\n");
    if (sum.step_count) print_profile(&sum);
    TactusTimeInfo time;
    check(tactus_get_time(scene->solver, &time, sizeof time));
    if (time.completed_steps != scene->steps) fail("each frame should have run one step");
}

static void print_positions(const Scene *scene) {
    for (size_t i = 0; i < scene->body_count; i++) {
        TactusTransform pose;
        check(tactus_get_transform(scene->solver, scene->bodies[i].id, &pose));
        printf("%.17g %.17g %.17g\n", pose.position.x, pose.position.y, pose.position.z);
    }
}

static void time_rays(const Scene *scene, const char *path) {
    FILE *file = open_file(path);
    Ray *rays = NULL;
    size_t count = 0, hits = 0;
    for (char word[16]; fscanf(file, "%15s", word) == 1; count++) {
        rays = grow(rays, count, sizeof *rays);
        rays[count].origin = read_position(file);
        rays[count].translation = read_vec(file);
    }
    fclose(file);
    double sum = 0, start = now_ms();
    for (size_t i = 0; i < count; i++) {
        TactusHit hit = cast(scene, rays[i]);
        if (hit.body) {
            hits++;
            sum += hit.fraction;
        }
    }
    printf("rays %f %zu %f\n", now_ms() - start, hits, sum);
    free(rays);
}

int main(int argc, char **argv) {
    if ((argc != 3 && argc != 4) || atoi(argv[2]) < 1) fail("usage: tactus SCENE THREADS [RAYS]");
    Scene scene = load(argv[1], (uint32_t)atoi(argv[2]));
    time_steps(&scene);
    print_positions(&scene);
    if (argc == 4) time_rays(&scene, argv[3]);

    check(tactus_destroy_solver(scene.solver));
    for (size_t i = 0; i < scene.shape_count; i++) check(tactus_release_shape(scene.shapes[i]));
    free(scene.shapes);
    free(scene.bodies);
    return 0;
}
