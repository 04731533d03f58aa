/* Every kind of call works while a thread or the process is ending, after all that could be torn down has been. */
#include <pthread.h>

#include "everything.h"

static Scene living;
static uint64_t expected;
static int rounds;

static uint64_t use_new_scene(void) { return use_everything(solver_def(TACTUS_SYNC_MODE_ASYNCHRONOUS, 3), 200, 3); }

static void use_both_scenes(void) {
    play_scene(living, 2), query_scene(living);
    assert(use_new_scene() == expected);
    rounds++;
}

/* It asks to be run again, and so also comes after any destructor that its first run left. */
static pthread_key_t key;
static void at_thread_exit(void *value) {
    use_both_scenes();
    if (value == &key) pthread_setspecific(key, &rounds);
}

static void *live_briefly(void *unused) {
    use_both_scenes();
    assert(!pthread_setspecific(key, &key));
    return unused;
}

/* C++ runs static destructors in the same way. */
static void at_exit(void) {
    use_both_scenes();
    destroy_scene(living);
    assert(rounds == 4);
}

#ifdef __linux__
/* This comes later than any exit handler, when no solver and no shape is left. */
__attribute__((destructor)) static void at_the_very_end(void) { assert(use_new_scene() == expected); }
#endif

int main(void) {
    pthread_t thread;
    living = create_scene(solver_def(TACTUS_SYNC_MODE_ASYNCHRONOUS, 3), 200);
    assert(!atexit(at_exit) && !pthread_key_create(&key, at_thread_exit));
    expected = use_new_scene();
    assert(!pthread_create(&thread, NULL, live_briefly, NULL) && !pthread_join(thread, NULL));
    play_scene(living, 2), query_scene(living);
    return 0;
}
