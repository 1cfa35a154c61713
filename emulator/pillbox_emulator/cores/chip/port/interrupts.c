// Interrupts. Unicorn has no interrupt controller, so the PC sets shared.pending, and they
// are served when a request returns, when they are unmasked, or through irq_entry.

#include <stddef.h>
#include <string.h>

#include "port.h"
#include "py/gc.h"
#include "shared/runtime/softtimer.h"

uint32_t irq_disable(void) {
    uint32_t state = shared.masked;
    shared.masked = 1;
    return state;
}

void irq_restore(uint32_t state) {
    shared.masked = state;
    if (!state && shared.pending) {
        shared.masked = 1;
        irq_dispatch();
    }
}

// Entered masked, and leaves unmasked. The code that it interrupts may be half-way through a request.
__attribute__((used)) void irq_dispatch(void) {
    char request_in_progress[offsetof(shared_t, pending)];
    memcpy(request_in_progress, (void *)&shared, sizeof(request_in_progress));
    shared.request = 0;
    while (shared.pending) {
        unsigned irq = request(REQUEST_IRQ_TAKE);
        if (irq == IRQ_KEYBOARD) {
            mp_sched_keyboard_interrupt();
        } else if (irq == IRQ_EVALUATE) {
            shared.masked = 0;
            bool succeeded = evaluate((const char *)SCRATCH_START);
            shared.masked = 1;
            request(REQUEST_EVALUATED, succeeded);
        } else if (irq == IRQ_ALARM) {
            soft_timer_handler();
        } else if (irq >= IRQ_TIMER_1) {
            timer_interrupt(irq - IRQ_TIMER_1 + 1);
        } else {
            pin_interrupt(irq);
        }
    }
    memcpy((void *)&shared, request_in_progress, sizeof(request_in_progress));
    shared.masked = 0;
}

// The PC jumps here from any instruction, having masked interrupts and set shared.resume_at.
ENTRY __attribute__((naked)) void irq_entry(void) {
    __asm volatile (
        "sub sp, #4\n"  // room for the address to return to
        "push {r0-r4, r12, lr}\n"
        "movw r0, #:lower16:%c0\n"
        "movt r0, #:upper16:%c0\n"
        "ldr r0, [r0]\n"
        "str r0, [sp, #28]\n"
        "mrs r0, apsr\n"
        "vmrs r1, fpscr\n"
        "push {r0, r1}\n"
        "vpush {s0-s15}\n"
        "mov r4, sp\n"
        "bic r0, r4, #7\n"
        "mov sp, r0\n"
        "bl irq_dispatch\n"
        "mov sp, r4\n"
        "vpop {s0-s15}\n"
        "pop {r0, r1}\n"
        "vmsr fpscr, r1\n"
        "msr apsr_nzcvqg, r0\n"
        "pop {r0-r4, r12, lr}\n"
        "pop {pc}\n"
        :: "i" (SHARED_START + offsetof(shared_t, resume_at)));
}

// Calls Python from an interrupt, with the heap locked. False if it raised.
bool irq_call_hard(mp_obj_t handler, mp_obj_t argument, const char *source, unsigned number) {
    bool returned = false;
    nlr_buf_t nlr;
    mp_sched_lock();
    gc_lock();
    if (nlr_push(&nlr) == 0) {
        mp_call_function_1(handler, argument);
        nlr_pop();
        returned = true;
    } else {
        mp_printf(&mp_plat_print, "uncaught exception in %s(%u) interrupt handler\n", source, number);
        mp_obj_print_exception(&mp_plat_print, MP_OBJ_FROM_PTR(nlr.ret_val));
    }
    gc_unlock();
    mp_sched_unlock();
    return returned;
}
