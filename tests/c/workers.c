/* Workers take their cores and priority from the process, not from the thread that starts them, and take no signals. */
#define _GNU_SOURCE
#include "host.h"

#ifdef __linux__
#include <dirent.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static cpu_set_t process_cores;
static int process_policy;

static void pin(void) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert(!sched_setaffinity(0, sizeof one, &one));
}

static uint32_t default_thread_count(void) {
    TactusSolver *solver = create_solver(solver_def(TACTUS_SYNC_MODE_SYNCHRONOUS, 0));
    TactusProfile profile;
    OK(tactus_get_profile(solver, TACTUS_PROFILE_LAST_STEP, &profile, sizeof profile));
    OK(tactus_destroy_solver(solver));
    return profile.thread_count;
}

/* It runs on the worker that leads the step. */
static void check_signals(const char *name, void *caller) {
    sigset_t blocked;
    (void)name, pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    int is_worker = !pthread_equal(pthread_self(), *(pthread_t *)caller);
    const int hosts[] = {SIGINT, SIGTERM, SIGALRM, SIGCHLD, SIGUSR2, SIGRTMAX - 2};
    for (int i = 0; i < 6; i++) assert(sigismember(&blocked, hosts[i]) == is_worker);
    assert(!sigismember(&blocked, SIGSEGV) && !sigismember(&blocked, SIGFPE));
}

/* Makes it start two workers, checks them, and destroys it. */
static void *check_workers(void *solver) {
    pthread_t caller = pthread_self();
    add_heap(solver, 400);
    OK(tactus_set_zone_callbacks(solver, check_signals, check_signals, &caller));
    OK(tactus_start_simulation(solver, 2));
    for (TactusFlag done = 0; !done; sched_yield()) OK(tactus_is_simulation_done(solver, &done));
    int workers = 0;
    DIR *threads = opendir("/proc/self/task");
    for (struct dirent *entry; (entry = readdir(threads));) {
        cpu_set_t cores;
        int thread = atoi(entry->d_name);
        if (!thread || thread == getpid() || thread == gettid()) continue;
        assert(!sched_getaffinity(thread, sizeof cores, &cores) && CPU_EQUAL(&cores, &process_cores));
        assert(sched_getscheduler(thread) == process_policy);
        workers++;
    }
    closedir(threads);
    assert(workers == 2);
    OK(tactus_destroy_solver(solver));
    return NULL;
}

static TactusSolver *new_solver(void) { return create_solver(solver_def(TACTUS_SYNC_MODE_ASYNCHRONOUS, 3)); }

static void pinned_before(void) { pin(), check_workers(new_solver()); }

static void pinned_after(void) {
    TactusSolver *solver = new_solver();
    pin(), check_workers(solver);
}

static void *as_a_batch_thread(void *solver) {
    assert(!sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0}));
    return pin(), check_workers(solver);
}

static void started_by_another_thread(void) {
    pthread_t thread;
    assert(!pthread_create(&thread, NULL, as_a_batch_thread, new_solver()) && !pthread_join(thread, NULL));
}

/* Two processes must agree, though the first caller is pinned in one. */
static void count_while_pinned(void) { pin(), _exit((int)default_thread_count()); }
static void count_while_free(void) { _exit((int)default_thread_count()); }

/* As `taskset` does. */
static void confined_as_a_whole(void) { pin(), execl("/proc/self/exe", "workers", "confined", (char *)NULL), abort(); }

/* Each has a new process, in which no call has been made. */
static int exit_code_of(void (*test)(void)) {
    int status;
    pid_t child = fork();
    if (!child) test(), _exit(0);
    assert(waitpid(child, &status, 0) == child && WIFEXITED(status));
    return WEXITSTATUS(status);
}

int main(int count, char **arguments) {
    sigset_t none;
    (void)arguments, sigemptyset(&none), pthread_sigmask(SIG_SETMASK, &none, NULL);
    assert(!sched_getaffinity(0, sizeof process_cores, &process_cores));
    process_policy = sched_getscheduler(0);
    if (count > 1) return check_workers(new_solver()), default_thread_count() != 1;
    assert(!exit_code_of(pinned_before) && !exit_code_of(pinned_after) && !exit_code_of(started_by_another_thread));
    assert(!exit_code_of(confined_as_a_whole));
    assert(exit_code_of(count_while_pinned) == exit_code_of(count_while_free));
    return 0;
}
#else
int main(void) { return 0; }
#endif
