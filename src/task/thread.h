// The system's threads: POSIX, Win32, or none in WebAssembly.
#ifndef SCREE_TASK_THREAD_H
#define SCREE_TASK_THREAD_H

#include "base/platform.h"

#if defined(__wasm__)
enum { THREADS_EXIST = false };
#else
enum { THREADS_EXIST = true };
#endif

// It must stay where it is from `thread_start` to `thread_join`.
typedef struct thread {
    void (*run)(void *context);
    void *context;
    uint64_t handle;
} thread;

// False if the system refuses.
bool thread_start(thread *t, void (*run)(void *context), void *context);
void thread_join(thread *t);

// Offers the core to another thread.
void thread_yield(void);

// Tells the processor that this is a waiting loop.
void thread_pause(void);

// The cores that this process may run on.
uint32_t thread_cores(void);

#endif
