/* An editor loads a plug-in that uses the library, and unloads it. Nothing of either may stay. */
#define _GNU_SOURCE
#include <assert.h>
#include <dlfcn.h>
#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "plugin.h"

enum { THREADS = 3, RELOADS = 1000 };

static const char *path;
static void *library;
static const Plugin *plugin;
static atomic_long blocks, blocks_ever;
static pthread_barrier_t barrier;

static void *allocate(size_t size, size_t alignment, void *unused) {
    (void)unused;
    blocks++;
    blocks_ever++;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void deallocate(void *block, size_t size, size_t alignment, void *unused) {
    (void)size, (void)alignment, (void)unused, free(block);
    blocks--;
}

static void load(void) { assert((library = dlopen(path, RTLD_NOW)) && (plugin = dlsym(library, "plugin"))); }

static int is_ours(struct dl_phdr_info *module, size_t size, void *unused) {
    return (void)size, (void)unused, strstr(module->dlpi_name, "libtactus") || !strcmp(module->dlpi_name, path);
}

static void unload(void) {
    assert(dl_iterate_phdr(is_ours, NULL) && !dlclose(library));
    assert(!dl_iterate_phdr(is_ours, NULL));
}

/* It ends only once the library is gone. */
static void *query_and_live_on(void *unused) {
    plugin->query();
    pthread_barrier_wait(&barrier), pthread_barrier_wait(&barrier);
    return unused;
}

static void all_is_given_back_while_threads_live_on(void) {
    pthread_t threads[THREADS];
    load(), plugin->open(allocate, deallocate);
    pthread_barrier_init(&barrier, NULL, THREADS + 1);
    for (int i = 0; i < THREADS; i++) assert(!pthread_create(&threads[i], NULL, query_and_live_on, NULL));
    plugin->play(), plugin->query();
    pthread_barrier_wait(&barrier);
    plugin->close();
    assert(blocks_ever > 0 && blocks == 0);
    unload();
    pthread_barrier_wait(&barrier);
    for (int i = 0; i < THREADS; i++) assert(!pthread_join(threads[i], NULL));
}

/* The lowest that is free. */
static pthread_key_t next_key(void) {
    pthread_key_t key;
    assert(!pthread_key_create(&key, NULL) && !pthread_key_delete(key));
    return key;
}

/* Bytes of the heap, and pages of the address space. */
static void measure(long used[2]) {
    FILE *file = fopen("/proc/self/statm", "r");
    assert(file && fscanf(file, "%ld", &used[1]) == 1 && !fclose(file));
    used[0] = (long)mallinfo2().uordblks;
}

/* The C library's caches fill at first. Anything that is lost each time is at least 16 bytes, or a page. */
static void reloading_uses_nothing_up(void) {
    long before[2], after[2];
    pthread_key_t key = next_key();
    for (int i = 0; i < 100; i++) load(), plugin->glance(), unload();
    measure(before);
    for (int i = 0; i < RELOADS; i++) load(), plugin->glance(), unload();
    measure(after);
    printf("growth: %ld bytes of heap, %ld pages\n", after[0] - before[0], after[1] - before[1]);
    assert(after[0] - before[0] < 16 * RELOADS && after[1] - before[1] < RELOADS && next_key() == key);
}

static void no_fork_handler_stays(void) {
    int status;
    pid_t child = fork();
    if (!child) _exit(0);
    assert(waitpid(child, &status, 0) == child && status == 0);
}

int main(int count, char **arguments) {
    assert(count == 2);
    path = arguments[1];
    /* Or each new arena would count as growth. */
    mallopt(M_ARENA_MAX, 1);
    all_is_given_back_while_threads_live_on(), reloading_uses_nothing_up(), no_fork_handler_stays();
    return 0;
}
