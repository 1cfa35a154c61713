// Asking the PC: fill in the request, stop the processor, and find the answer on waking.
#pragma once

#include "protocol.h"

#define shared (*(volatile shared_t *)SHARED_START)

// Marks a function that only the PC calls, so that the linker keeps it.
#define ENTRY __attribute__((section(".entry"), used))

int32_t send_request(uint32_t reason);

// request(REQUEST_X, up to six words) is the PC's answer.
#define request(reason, ...) ({ \
    const uint32_t words[] = {0, ##__VA_ARGS__}; \
    _Pragma("GCC unroll 6") \
    for (unsigned word = 1; word < sizeof(words) / sizeof(words[0]); word++) { \
        shared.args[word - 1] = words[word]; \
    } \
    send_request(reason); \
})

// The PC resumes at this label without having to ask where the processor stopped.
#define STOP_FOR_ANSWER() __asm volatile ("wfi\n.global after_request\nafter_request:" ::: "memory")
