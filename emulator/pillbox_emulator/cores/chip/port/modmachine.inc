// The port's part of the `machine` module. MicroPython's modmachine.c includes it.

#include "port.h"

#define CAUSE_HARD_RESET 2
#define CAUSE_DEEPSLEEP 4
#define CLOCKS 4  // the processor's, and those of the AHB, APB1 and APB2 buses

#define MICROPY_PY_MACHINE_EXTRA_GLOBALS \
    NAMED(ADC, &machine_adc_type), \
    NAMED(Pin, &pin_type), \
    NAMED(RTC, &pyb_rtc_type), \
    NAMED(SoftSPI, &soft_spi_type), \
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
        request(REQUEST_HARD_RESET);
    }
}

static void mp_machine_idle(void) {
    request(REQUEST_WAIT_MS, mp_hal_ticks_ms(), 1);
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

NORETURN void mp_machine_bootloader(size_t n_args, const mp_obj_t *args) {
    for (;;) {
        request(REQUEST_BOOTLOADER);
    }
}

static mp_obj_t mp_machine_get_freq(void) {
    mp_obj_t clocks[CLOCKS];
    for (size_t i = 0; i < CLOCKS; i++) {
        clocks[i] = mp_obj_new_int(request(REQUEST_FREQ_GET, i));
    }
    return mp_obj_new_tuple(CLOCKS, clocks);
}

static void mp_machine_set_freq(size_t n_args, const mp_obj_t *args) {
    uint32_t hz[CLOCKS] = {0};
    for (size_t i = 0; i < MIN(n_args, CLOCKS); i++) {
        hz[i] = mp_obj_get_int(args[i]);
    }
    request(REQUEST_FREQ_SET, hz[0], hz[1], hz[2], hz[3]);
}

static void mp_machine_lightsleep(size_t n_args, const mp_obj_t *args) {
    if (n_args) {
        request(REQUEST_RTC_WAKEUP, mp_obj_get_int(args[0]));
    }
    request(REQUEST_LIGHTSLEEP);
}

static NORETURN void mp_machine_deepsleep(size_t n_args, const mp_obj_t *args) {
    irq_disable();
    pin_forget_handlers();  // no pin can end a deep sleep
    mp_machine_lightsleep(n_args, args);
    reset_for(CAUSE_DEEPSLEEP);
}
