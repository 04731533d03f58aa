/* A host with a job system of its own. Tactus starts no thread here: its steps run in the host's jobs. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "tactus.h"

enum { WORKERS = 3, QUEUE_SIZE = 64, BOXES = 600, FRAMES = 120 };

typedef struct Job {
    TactusJob function;
    void *data;
} Job;

typedef struct JobSystem {
    pthread_t workers[WORKERS];
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Job queue[QUEUE_SIZE];
    unsigned pushed, popped;
    int is_closing;
} JobSystem;

static void *work(void *argument) {
    JobSystem *jobs = argument;
    for (;;) {
        pthread_mutex_lock(&jobs->lock);
        while (jobs->popped == jobs->pushed && !jobs->is_closing) pthread_cond_wait(&jobs->changed, &jobs->lock);
        Job job = jobs->popped == jobs->pushed ? (Job){0} : jobs->queue[jobs->popped++ % QUEUE_SIZE];
        pthread_mutex_unlock(&jobs->lock);
        if (!job.function) return NULL;
        job.function(job.data);
    }
}

/* All that Tactus needs of a job system. A job that does not fit may be run at once, or even be dropped. */
static void submit(TactusJob function, void *data, void *user_data) {
    JobSystem *jobs = user_data;
    pthread_mutex_lock(&jobs->lock);
    int fits = jobs->pushed - jobs->popped < QUEUE_SIZE;
    if (fits) jobs->queue[jobs->pushed++ % QUEUE_SIZE] = (Job){function, data};
    pthread_mutex_unlock(&jobs->lock);
    if (fits) {
        pthread_cond_signal(&jobs->changed);
    } else {
        function(data);
    }
}

static void open_jobs(JobSystem *jobs) {
    for (int i = 0; i < WORKERS; i++) {
        if (pthread_create(&jobs->workers[i], NULL, work, jobs) != 0) abort();
    }
}

static void close_jobs(JobSystem *jobs) {
    pthread_mutex_lock(&jobs->lock);
    jobs->is_closing = 1;
    pthread_mutex_unlock(&jobs->lock);
    pthread_cond_broadcast(&jobs->changed);
    for (int i = 0; i < WORKERS; i++) pthread_join(jobs->workers[i], NULL);
}

static void check(TactusStatus status) {
    if (status != TACTUS_OK) {
        fprintf(stderr, "%s\n", tactus_last_error());
        exit(1);
    }
}

static TactusBodyId add_box(TactusSolver *solver, uint32_t kind, TactusVec3 half_extents, TactusPosition position) {
    TactusBodyDef def;
    check(tactus_body_def_init(&def, sizeof def));
    def.kind = kind;
    def.transform.position = position;
    TactusBodyId body;
    check(tactus_create_body(solver, &def, &body));

    TactusColliderDef collider;
    check(tactus_collider_def_init(&collider, sizeof collider));
    check(tactus_create_box_shape(half_extents, &collider.shape));
    check(tactus_create_collider(solver, body, &collider, NULL));
    check(tactus_release_shape(collider.shape));
    return body;
}

/* Drops a heap of boxes, and returns where the last one ends up. */
static TactusPosition drop_heap(const TactusSolverDef *def) {
    TactusSolver *solver;
    check(tactus_create_solver(def, &solver));
    TactusBodyId box = add_box(solver, TACTUS_BODY_STATIC, (TactusVec3){50, 1, 50}, (TactusPosition){0, -1, 0});
    for (int i = 0; i < BOXES; i++) {
        int layer = i / 100;
        TactusPosition position = {1.1 * (i % 10) + 0.3 * layer, 1 + 1.2 * layer, 1.1 * (i / 10 % 10)};
        box = add_box(solver, TACTUS_BODY_DYNAMIC, (TactusVec3){0.5f, 0.5f, 0.5f}, position);
    }
    for (int frame = 0; frame < FRAMES; frame++) check(tactus_update(solver, 1.0 / 60));
    check(tactus_complete_simulation(solver));

    TactusTransform pose;
    check(tactus_get_transform(solver, box, &pose));
    check(tactus_destroy_solver(solver));
    return pose.position;
}

int main(void) {
    static JobSystem jobs = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    open_jobs(&jobs);

    TactusSolverDef def;
    check(tactus_solver_def_init(&def, sizeof def));
    def.thread_count = 1;
    TactusPosition alone = drop_heap(&def);

    def.sync_mode = TACTUS_SYNC_MODE_ASYNCHRONOUS;
    def.thread_count = WORKERS + 1; /* this thread joins in whenever it has to wait for a step */
    def.submit_job = submit;
    def.job_user_data = &jobs;
    TactusPosition helped = drop_heap(&def);
    close_jobs(&jobs); /* jobs that outlive their solver return at once */

    printf("on one thread:     the last box is at %.9f %.9f %.9f\n", alone.x, alone.y, alone.z);
    printf("in %4u host jobs: the last box is at %.9f %.9f %.9f\n", jobs.pushed, helped.x, helped.y, helped.z);
    return alone.x == helped.x && alone.y == helped.y && alone.z == helped.z ? 0 : 1;
}
