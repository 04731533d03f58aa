// For one second, each step costs twice the time that it simulates. A plain accumulator then spirals: a long frame
// owes more steps, which make the next frame longer. This prints how each overload policy fares instead.
// The clock is simulated, so the program runs at once and prints the same on every machine.
#include <stdio.h>
#include <stdlib.h>
#include <tactus.h>

#define STEP (1.0 / 60)
#define RENDER_SECONDS 0.004
#define RUN_SECONDS 8.0

typedef struct Policy {
    const char *name;
    uint32_t max_steps_per_frame;
    double budget_seconds, missed_step_lifetime, max_frame_seconds;
    int catches_up_when_idle;
} Policy;

typedef struct Host {
    double now;
    unsigned warnings;
} Host;

static void check(TactusStatus status) {
    if (status != TACTUS_OK) {
        fprintf(stderr, "%s\n", tactus_last_error());
        exit(1);
    }
}

static double read_clock(void *host) { return ((Host *)host)->now; }

// Stands in for the cost of a heavy scene.
static void spend_time(TactusSolver *solver, uint64_t step, double step_seconds, void *user_data) {
    Host *host = user_data;
    (void)solver, (void)step;
    host->now += host->now >= 1 && host->now < 2 ? 2 * step_seconds : 0.003;
}

static void count_warning(uint32_t warning, const char *message, void *host) {
    (void)message;
    ((Host *)host)->warnings += warning == TACTUS_WARNING_TIME_DROPPED;
}

static TactusSolver *create_solver(const Policy *policy, Host *host) {
    TactusSolverDef def;
    TactusSolver *solver;
    check(tactus_solver_def_init(&def, sizeof def));
    def.max_steps_per_frame = policy->max_steps_per_frame;
    def.budget_seconds = policy->budget_seconds;
    def.missed_step_lifetime = policy->missed_step_lifetime;
    def.max_frame_seconds = policy->max_frame_seconds;
    def.clock = read_clock;
    def.clock_user_data = host;
    check(tactus_create_solver(&def, &solver));
    check(tactus_add_hook(solver, TACTUS_HOOK_BEFORE_STEP, 0, spend_time, host, NULL));
    check(tactus_set_log_callback(solver, count_warning, host));
    return solver;
}

static void run(const Policy *policy) {
    Host host = {0};
    TactusSolver *solver = create_solver(policy, &host);
    TactusTimeInfo time = {0};
    double frame_seconds = STEP, fed = 0, worst = 0, caught_up = 0;
    while (fed < RUN_SECONDS) {
        double began = host.now, vertical_blank = began + STEP;
        TactusTimeInfo before = time;
        check(tactus_update(solver, frame_seconds));
        fed += frame_seconds;
        host.now += RENDER_SECONDS;
        if (policy->catches_up_when_idle && host.now < vertical_blank) {
            check(tactus_catch_up(solver, vertical_blank - host.now, NULL));
        }
        if (host.now < vertical_blank) host.now = vertical_blank;

        check(tactus_get_time(solver, &time, sizeof time));
        double made_up = before.missed_seconds - time.missed_seconds - (time.dropped_seconds - before.dropped_seconds);
        if (made_up > 0) caught_up += made_up;
        frame_seconds = host.now - began;
        if (frame_seconds > worst) worst = frame_seconds;
    }
    printf("%-34s %8.0f %7.2f %10.2f %10.2f %8.2f %9u\n", policy->name, 1e3 * worst, fed, time.simulation_seconds,
           caught_up, time.dropped_seconds, host.warnings);
    check(tactus_destroy_solver(solver));
}

int main(void) {
    static const Policy policies[] = {
        {"no limit: the spiral", 100000, 0, 0, 0, 0},
        {"at most 8 steps (the default)", 8, 0, 0, 0, 0},
        {"frames clamped to 50 ms", 8, 0, 0, 0.05, 0},
        {"10 ms budget", 8, 0.010, 0, 0, 0},
        {"10 ms budget, missed steps kept", 8, 0.010, 5, 0, 0},
        {"4 ms budget, kept, run when idle", 8, 0.004, 5, 0, 1},
    };
    printf("%-34s %8s %7s %10s %10s %8s %9s\n", "policy", "worst ms", "fed s", "simulated", "caught up", "dropped",
           "warnings");
    for (size_t i = 0; i < sizeof policies / sizeof *policies; i++) run(&policies[i]);
    return 0;
}
