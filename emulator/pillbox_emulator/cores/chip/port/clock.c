// Ticks, delays and the real-time clock. The PC keeps the time, and skips it while we wait.

#include "lib/oofatfs/ff.h"
#include "port.h"
#include "shared/runtime/softtimer.h"
#include "shared/timeutils/timeutils.h"

mp_uint_t mp_hal_ticks_ms(void) {
    return request(REQUEST_TICKS_MS);
}

mp_uint_t mp_hal_ticks_us(void) {
    return request(REQUEST_TICKS_US);
}

mp_uint_t mp_hal_ticks_cpu(void) {
    return request(REQUEST_TICKS_CPU);
}

uint64_t mp_hal_time_ns(void) {
    return timeutils_seconds_since_epoch_to_nanoseconds_since_1970(request(REQUEST_RTC_SECONDS));
}

// A wait ends early at an interrupt, and answers with how much of it is left.
void mp_hal_delay_ms(mp_uint_t ms) {
    uint32_t start = mp_hal_ticks_ms();
    do {
        mp_handle_pending(true);
    } while (request(REQUEST_WAIT_MS, start, ms));
}

void mp_hal_delay_us(mp_uint_t us) {
    uint32_t start = mp_hal_ticks_us();
    while (request(REQUEST_WAIT_US, start, us)) {
    }
}

void poll_events(void) {
    mp_handle_pending(true);
    request(REQUEST_WAIT_MS, mp_hal_ticks_ms(), 1);
}

uint32_t soft_timer_get_ms(void) {
    return mp_hal_ticks_ms();
}

void soft_timer_schedule_at_ms(uint32_t ticks_ms) {
    request(REQUEST_ALARM, ticks_ms);
}

uint32_t entropy(void) {
    return request(REQUEST_ENTROPY);
}

timeutils_struct_time_t rtc_now(void) {
    timeutils_struct_time_t now;
    timeutils_seconds_since_epoch_to_struct_time(request(REQUEST_RTC_SECONDS), &now);
    return now;
}

DWORD get_fattime(void) {
    timeutils_struct_time_t now = rtc_now();
    uint32_t date = (now.tm_year - 1980) << 9 | now.tm_mon << 5 | now.tm_mday;
    return date << 16 | now.tm_hour << 11 | now.tm_min << 5 | now.tm_sec / 2;
}

mp_obj_t tuple_of_eight(const mp_int_t *numbers) {
    mp_obj_t items[8];
    for (size_t i = 0; i < MP_ARRAY_SIZE(items); i++) {
        items[i] = MP_OBJ_NEW_SMALL_INT(numbers[i]);
    }
    return mp_obj_new_tuple(MP_ARRAY_SIZE(items), items);
}

static mp_obj_t rtc_make_new(const mp_obj_type_t *type, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    static const mp_obj_base_t rtc = { &pyb_rtc_type };
    mp_arg_check_num(n_args, n_kw, 0, 0, false);
    return MP_OBJ_FROM_PTR(&rtc);
}

static mp_obj_t rtc_datetime(size_t n_args, const mp_obj_t *args) {
    if (n_args == 1) {
        timeutils_struct_time_t now = rtc_now();
        return tuple_of_eight((mp_int_t[]) {now.tm_year, now.tm_mon, now.tm_mday, now.tm_wday + 1,
            now.tm_hour, now.tm_min, now.tm_sec, 255});
    }
    mp_obj_t *part;
    mp_obj_get_array_fixed_n(args[1], 8, &part);
    uint32_t seconds = timeutils_seconds_since_epoch(
        mp_obj_get_int(part[0]), mp_obj_get_int(part[1]), mp_obj_get_int(part[2]),
        mp_obj_get_int(part[4]), mp_obj_get_int(part[5]), mp_obj_get_int(part[6]));
    request(REQUEST_RTC_SET, seconds);
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(rtc_datetime_obj, 1, 2, rtc_datetime);

static mp_obj_t rtc_wakeup(mp_obj_t self, mp_obj_t ms) {
    request(REQUEST_RTC_WAKEUP, ms == mp_const_none ? 0 : mp_obj_get_int(ms));
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_2(rtc_wakeup_obj, rtc_wakeup);

static const mp_rom_map_elem_t rtc_names[] = {
    NAMED(datetime, &rtc_datetime_obj),
    NAMED(wakeup, &rtc_wakeup_obj),
};
static MP_DEFINE_CONST_DICT(rtc_locals, rtc_names);

MP_DEFINE_CONST_OBJ_TYPE(pyb_rtc_type, MP_QSTR_RTC, MP_TYPE_FLAG_NONE,
    make_new, rtc_make_new, locals_dict, &rtc_locals);
