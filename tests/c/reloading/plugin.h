/* What the plug-in offers the editor. */
#include <stddef.h>

typedef struct {
    /* Makes a scene, with the editor's allocator. */
    void (*open)(void *(*allocate)(size_t, size_t, void *), void (*deallocate)(void *, size_t, size_t, void *));
    /* Any number of threads may be in this at once. */
    void (*query)(void);
    void (*play)(void);
    void (*close)(void);
    /* In place of all those: a small world with a worker, from the system's allocator. */
    void (*glance)(void);
} Plugin;
