/* Runs a scene on Tactus at its default settings. README.md gives the formats. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "scene_reader.h"

#define STEP_SECONDS (1.0 / 60.0)

static double now_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

typedef struct Ray {
    TactusPosition origin;
    TactusVec3 translation;
} Ray;

typedef struct Cast {
    TactusShapeId shape;
    TactusTransform start;
    TactusVec3 translation;
} Cast;

static TactusHit cast_ray(const Scene *scene, const Ray *ray) {
    TactusHit hit;
    check(tactus_cast_ray(scene->solver, ray->origin, ray->translation, NULL, &hit, sizeof hit));
    return hit;
}

static void reverse_shuttle(const Scene *scene) {
    TactusVec3 v;
    check(tactus_get_linear_velocity(scene->solver, scene->shuttle, &v));
    check(tactus_set_linear_velocity(scene->solver, scene->shuttle, (TactusVec3){-v.x, -v.y, -v.z}));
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
    sum->parallel_seconds += frame.parallel_seconds;
    sum->parallel_loop_count += frame.parallel_loop_count;
    sum->step_count += frame.step_count;
}

static void print_profile(const TactusProfile *sum) {
    double to_mean_ms = 1e3 / sum->step_count;
    fprintf(stderr, "mean ms: simulation %.3f = collision %.3f + response %.3f + integration %.3f + other %.3f; ",
            to_mean_ms * sum->simulation_seconds, to_mean_ms * sum->collision_seconds,
            to_mean_ms * sum->response_seconds, to_mean_ms * sum->integration_seconds, to_mean_ms * sum->other_seconds);
    fprintf(stderr, "kinematic phase %.3f, hand-over %.3f, publish %.3f\n", to_mean_ms * sum->kinematic_seconds,
            to_mean_ms * sum->hand_over_seconds, to_mean_ms * sum->publish_seconds);
    double whole = sum->simulation_seconds + sum->kinematic_seconds + sum->hand_over_seconds + sum->publish_seconds;
    fprintf(stderr, "of all that: serial %.5f, parallel %.5f in %.1f loops\n",
            to_mean_ms * (whole - sum->parallel_seconds), to_mean_ms * sum->parallel_seconds,
            (double)sum->parallel_loop_count / sum->step_count);
}

static void time_steps(const Scene *scene) {
    const char *profiles = getenv("TACTUS_BENCH_PROFILE");
    TactusProfile sum = {0};
    for (size_t step = 0; step < scene->steps; step++) {
        double start = now_ms();
        if (step && scene->shuttle_steps && step % scene->shuttle_steps == 0) reverse_shuttle(scene);
        check(tactus_update(scene->solver, STEP_SECONDS));
        cast_ray(scene, &(Ray){{0, 100, 0}, {0, -200, 0}});
        printf("%.6f ", now_ms() - start);
        if (profiles && step >= strtoul(profiles, NULL, 10)) add_profile(scene, &sum);
    }
    printf("\n");
    if (sum.step_count) print_profile(&sum);
    TactusTimeInfo time;
    check(tactus_get_time(scene->solver, &time, sizeof time));
    if (time.completed_steps != scene->steps) fail("each frame should have run one step");
}

static void print_poses(const Scene *scene) {
    for (size_t i = 0; i < scene->body_count; i++) {
        TactusTransform pose;
        check(tactus_get_transform(scene->solver, scene->bodies[i], &pose));
        printf("%.17g %.17g %.17g ", pose.position.x, pose.position.y, pose.position.z);
        printf("%.9g %.9g %.9g %.9g\n", pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
    }
}

static void time_rays(const Scene *scene, const Ray *rays, size_t count) {
    size_t hits = 0;
    double sum = 0, start = now_ms();
    for (size_t i = 0; i < count; i++) {
        TactusHit hit = cast_ray(scene, &rays[i]);
        if (hit.body) {
            hits++;
            sum += hit.fraction;
        }
    }
    printf("rays %f %zu %f\n", now_ms() - start, hits, sum);
}

static void time_casts(const Scene *scene, const Cast *casts, size_t count) {
    for (size_t i = 0; i < count;) {
        size_t hits = 0;
        double sum = 0, start = now_ms();
        for (TactusShapeId shape = casts[i].shape; i < count && casts[i].shape == shape; i++) {
            TactusHit hit;
            const Cast *cast = &casts[i];
            check(tactus_cast_shape(scene->solver, shape, cast->start, cast->translation, NULL, &hit, sizeof hit));
            if (hit.body) {
                hits++;
                sum += hit.fraction;
            }
        }
        printf("casts %f %zu %f\n", now_ms() - start, hits, sum);
    }
}

static void time_queries(const Scene *scene, const char *path) {
    FILE *file = open_file(path);
    Ray *rays = NULL;
    Cast *casts = NULL;
    size_t ray_count = 0, cast_count = 0;
    for (char word[16]; fscanf(file, "%15s", word) == 1;) {
        if (!strcmp(word, "ray")) {
            rays = grow(rays, ray_count, sizeof *rays);
            rays[ray_count].origin = read_position(file);
            rays[ray_count++].translation = read_vec(file);
        } else {
            casts = grow(casts, cast_count, sizeof *casts);
            Cast *cast = &casts[cast_count++];
            cast->shape = scene->shapes[read_below(file, scene->shape_count)];
            cast->start.position = read_position(file);
            cast->translation = read_vec(file);
            cast->start.rotation = read_rotation(file);
        }
    }
    fclose(file);
    if (ray_count) time_rays(scene, rays, ray_count);
    time_casts(scene, casts, cast_count);
    free(rays);
    free(casts);
}

int main(int argc, char **argv) {
    if ((argc != 3 && argc != 4) || atoi(argv[2]) < 1) fail("usage: tactus SCENE THREADS [QUERIES]");
    Scene scene = load(argv[1], (uint32_t)atoi(argv[2]));
    time_steps(&scene);
    print_poses(&scene);
    if (argc == 4) time_queries(&scene, argv[3]);

    check(tactus_destroy_solver(scene.solver));
    for (size_t i = 0; i < scene.shape_count; i++) check(tactus_release_shape(scene.shapes[i]));
    free(scene.shapes);
    free(scene.bodies);
    return 0;
}
