/* Measures how Tactus's costs grow with the world. README.md describes each command. */
#include "scaling/changes.h"
#include "scaling/saving.h"
#include "scaling/worlds.h"

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } commands[] = {
        {"idle", bench_idle},           {"asynchronous", bench_asynchronous},
        {"memory", bench_memory},       {"growth", bench_growth},
        {"snapshot", bench_snapshot},   {"kinematic", bench_kinematic},
        {"crowd", bench_crowd},         {"streaming", bench_streaming},
        {"edits", bench_edits},         {"attachments", bench_attachments},
        {"observers", bench_observers}, {"drawn", bench_drawn},
        {"hit_boxes", bench_hit_boxes}, {"debris", bench_debris},
        {"cooking", bench_cooking},     {"saving", bench_saving},
        {"rollback", bench_rollback},
    };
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
    fprintf(stderr, "usage: scaling COMMAND [THREADS [DIVISOR]], where COMMAND is one of");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) fprintf(stderr, " %s", commands[i].name);
    fprintf(stderr, "\n");
    return 2;
}
