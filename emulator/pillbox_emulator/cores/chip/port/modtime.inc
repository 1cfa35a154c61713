// The port's part of the `time` module. MicroPython's modtime.c includes it.

#include "port.h"

static mp_obj_t mp_time_localtime_get(void) {
    timeutils_struct_time_t now = rtc_now();
    return tuple_of_eight((mp_int_t[]) {now.tm_year, now.tm_mon, now.tm_mday,
        now.tm_hour, now.tm_min, now.tm_sec, now.tm_wday, now.tm_yday});
}

static mp_obj_t mp_time_time_get(void) {
    return mp_obj_new_int_from_uint(request(REQUEST_RTC_SECONDS));
}
