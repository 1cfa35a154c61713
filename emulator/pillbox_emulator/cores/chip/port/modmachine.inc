// The port's part of the `machine` module. MicroPython's modmachine.c includes it.

#include "port.h"

#define CAUSE_HARD_RESET 2
#define CAUSE_DEEPSLEEP 4

#define MICROPY_PY_MACHINE_EXTRA_GLOBALS \
    NAMED(ADC, &machine_adc_type), \
    NAMED(Pin, &pin_type), \
    NAMED(RTC, &pyb_rtc_type), \
    NAMED(Timer, &machine_timer_type), \
    NAMED(sleep, &machine_lightsleep_obj), \
    CONSTANT(SOFT_RESET, 0), \
    CONSTANT(PWRON_RESET, 1), \
    CONSTANT(HARD_RESET, CAUSE_HARD_RESET), \
    CONSTANT(WDT_RESET, 3), \
    CONSTANT(DEEPSLEEP_RESET, CAUSE_DEEPSLEEP),

static NORETURN void reset_for(uint32_t cause) {
    shared.reset_cause = cause;
    for (;;) {
        ring(RING_HARD_RESET);
    }
}

static void mp_machine_idle(void) {
    ring(RING_WAIT_MS, mp_hal_ticks_ms(), 1);
}

static NORETURN void mp_machine_reset(void) {
    reset_for(CAUSE_HARD_RESET);
}

static mp_int_t mp_machine_reset_cause(void) {
    return shared.reset_cause;
}

static mp_obj_t mp_machine_unique_id(void) {
    return mp_obj_new_bytes((const byte *)"pillbox-chip", 12);
}

static mp_obj_t mp_machine_get_freq(void) {
    mp_obj_t cpu = mp_obj_new_int(shared.cpu_hz);
    mp_obj_t clocks[] = {cpu, cpu, mp_obj_new_int(shared.apb_hz[0]), mp_obj_new_int(shared.apb_hz[1])};
    return mp_obj_new_tuple(MP_ARRAY_SIZE(clocks), clocks);
}

static void mp_machine_set_freq(size_t n_args, const mp_obj_t *args) {
    if (mp_obj_get_int(args[0]) != shared.cpu_hz) {
        mp_raise_ValueError(MP_ERROR_TEXT("the emulator cannot change freq"));
    }
}

static void mp_machine_lightsleep(size_t n_args, const mp_obj_t *args) {
    if (n_args) {
        ring(RING_RTC_WAKEUP, mp_obj_get_int(args[0]));
    }
    ring(RING_LIGHTSLEEP);
}

static NORETURN void mp_machine_deepsleep(size_t n_args, const mp_obj_t *args) {
    irq_disable();
    pin_forget_handlers();  // no pin can end a deep sleep
    mp_machine_lightsleep(n_args, args);
    reset_for(CAUSE_DEEPSLEEP);
}
