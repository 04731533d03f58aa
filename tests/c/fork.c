/* In a forked child every call returns, whatever the parent's other threads were doing. */
#define _GNU_SOURCE
#include "everything.h"

#ifdef __linux__
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static Scene scene;
static TactusSnapshot *snapshot;
static uint64_t expected;
/* The callback that comes to `pause_at` as this counts down to 0 waits there until the fork. */
static atomic_int pause_at, is_paused, has_forked;

static void pause_in(int callbacks) {
    has_forked = is_paused = 0;
    pause_at = callbacks;
}

static void pause_if_due(void) {
    if (pause_at <= 0 || --pause_at != 0) return;
    for (is_paused = 1; !has_forked;) usleep(100);
}

/* Starts afresh, and uses each of the process's tables. */
static void use_a_new_solver(void) {
    TactusSolver *solver = create_solver(solver_def(TACTUS_SYNC_MODE_ASYNCHRONOUS, 2));
    TactusSnapshot *own;
    OK(tactus_destroy_body(solver, add_heap(solver, 2)));
    OK(tactus_update(solver, STEP));
    OK(tactus_take_snapshot(solver, &own));
    OK(tactus_destroy_snapshot(own));
    OK(tactus_destroy_solver(solver));
}

/* `check` is run in a child, which then ends all that it inherited. One that hangs is killed. */
static void in_child(void (*check)(void)) {
    int status;
    pid_t child = fork();
    if (!child) {
        alarm(60), pause_in(0);
        check(), use_a_new_solver();
        OK(tactus_destroy_snapshot(snapshot));
        destroy_scene(scene), _exit(0);
    }
    has_forked = 1;
    assert(waitpid(child, &status, 0) == child && status == 0);
}

static int is_refused(TactusStatus status) {
    assert(status == TACTUS_OK || (status == TACTUS_ERROR_INVALID_STATE && strstr(tactus_last_error(), "forked")));
    return status != TACTUS_OK;
}

static void works_or_is_refused(void) {
    TactusFlag done = 0;
    if (!is_refused(tactus_set_gravity(scene.solver, (TactusVec3){0, -5, 0}))) query_scene(scene);
    is_refused(tactus_update(scene.solver, STEP));
    while (!is_refused(tactus_is_simulation_done(scene.solver, &done)) && !done) sched_yield();
    is_refused(tactus_restore_snapshot(scene.solver, snapshot));
}

/* The wait ends only if the child has a worker of its own. */
static uint64_t go_on(void) {
    OK(tactus_start_simulation(scene.solver, 3));
    for (TactusFlag done = 0; !done; sched_yield()) OK(tactus_is_simulation_done(scene.solver, &done));
    return final_hash(scene.solver);
}

static void goes_on(void) { assert(go_on() == expected); }

static void goes_on_in_a_grandchild_too(void) { in_child(goes_on), goes_on(); }

static void an_idle_solver_goes_on_with_the_same_bits(void) {
    expected = go_on();
    OK(tactus_restore_snapshot(scene.solver, snapshot));
    in_child(goes_on_in_a_grandchild_too), goes_on();
}

static void zone(const char *name, void *unused) {
    if (name[0] == 's' && name[1] == 'o') (void)unused, pause_if_due();
}

static void reads_but_does_not_step(void) {
    query_scene(scene);
    assert(is_refused(tactus_complete_simulation(scene.solver)));
}

static void a_solver_in_mid_step_can_be_read(void) {
    OK(tactus_set_zone_callbacks(scene.solver, zone, zone, NULL));
    pause_in(1);
    OK(tactus_start_simulation(scene.solver, 1));
    while (!is_paused) usleep(100);
    in_child(reads_but_does_not_step);
    OK(tactus_set_zone_callbacks(scene.solver, NULL, NULL, NULL));
}

static void fork_in_hook(TactusSolver *solver, uint64_t step, double seconds, void *child) {
    (void)solver, (void)step, (void)seconds;
    if (*(pid_t *)child < 0) *(pid_t *)child = fork();
}

static void a_child_can_return_from_a_hook(void) {
    pid_t child = -1;
    int status;
    TactusHookId hook;
    OK(tactus_add_hook(scene.solver, TACTUS_HOOK_BEFORE_STEP, 0, fork_in_hook, &child, &hook));
    go_on();
    if (!child) destroy_scene(scene), _exit(0);
    assert(waitpid(child, &status, 0) == child && status == 0);
    OK(tactus_remove_hook(scene.solver, hook));
}

static void *allocate(size_t size, size_t alignment, void *unused) {
    (void)unused, pause_if_due();
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void deallocate(void *block, size_t size, size_t alignment, void *unused) {
    (void)size, (void)alignment, (void)unused, pause_if_due(), free(block);
}

/* It takes every lock of the process and of the solver. */
static void use_all_locks(void) {
    TactusSnapshot *own;
    use_a_new_solver(), query_scene(scene);
    OK(tactus_destroy_body(scene.solver, add_crate(scene.solver, 0, 20, 0)));
    OK(tactus_update(scene.solver, STEP));
    OK(tactus_take_snapshot(scene.solver, &own));
    OK(tactus_destroy_snapshot(own));
}

static void *use_locks_until_forked(void *unused) {
    while (!has_forked) use_all_locks();
    return unused;
}

/* With a `pause`, the other thread waits in the allocator. Without, it is wherever it happens to be. */
static void fork_beside_a_busy_thread(int pause, useconds_t delay) {
    pthread_t thread;
    pause_in(pause);
    assert(!pthread_create(&thread, NULL, use_locks_until_forked, NULL));
    do usleep(delay);
    while (pause && !is_paused);
    in_child(works_or_is_refused);
    assert(!pthread_join(thread, NULL));
}

int main(void) {
    scene = create_scene(solver_def(TACTUS_SYNC_MODE_ASYNCHRONOUS, 3), 150);
    play_scene(scene, 3);
    OK(tactus_take_snapshot(scene.solver, &snapshot));
    an_idle_solver_goes_on_with_the_same_bits(), a_solver_in_mid_step_can_be_read(), a_child_can_return_from_a_hook();
    for (useconds_t delay = 0; delay < 4000; delay += 100) fork_beside_a_busy_thread(0, delay);
    OK(tactus_set_allocator(allocate, deallocate, NULL));
    for (int pause = 1; pause < 3000; pause += 1 + pause / 20) fork_beside_a_busy_thread(pause, 100);
    return 0;
}
#else
int main(void) { return 0; }
#endif
