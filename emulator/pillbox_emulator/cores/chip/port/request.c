// The one place where the console's processor stops for the PC.

#include "port.h"

__attribute__((noinline, noclone)) int32_t send_request(uint32_t reason) {
    shared.request = reason;
    STOP_FOR_ANSWER();
    if (shared.outcome > OUTCOME_FLOAT) {
        bool is_value = shared.outcome == OUTCOME_VALUE_ERROR;
        if (!is_value && !shared.text[0]) {
            mp_raise_OSError(shared.answer);
        }
        mp_raise_msg_varg(is_value ? &mp_type_ValueError : &mp_type_OSError,
            MP_ERROR_TEXT("%s"), (const char *)shared.text);
    }
    if (shared.pending && !shared.masked) {
        shared.masked = 1;
        irq_dispatch();
    }
    return shared.answer;
}

mp_obj_t answer_as_number(int32_t answer) {
    union { int32_t bits; float value; } number = { answer };
    return shared.outcome == OUTCOME_FLOAT
        ? mp_obj_new_float(number.value) : mp_obj_new_int_from_uint(answer);
}
