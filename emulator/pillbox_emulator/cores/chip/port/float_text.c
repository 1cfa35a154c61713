// Floats as text, as MicroPython 1.28 has them. 1.25's own routines run first, so that the work is
// counted and bad text raises. The PC then corrects the result: see float_text.py.

#include "port.h"
#include "py/formatfloat.h"
#include "py/parsenum.h"

// The Makefile has these two called in place of mp_format_float.

int format_float(mp_float_t value, char *text, size_t size, char kind, int precision, char sign) {
    mp_format_float(value, text, size, kind, precision, sign);
    return request(REQUEST_FLOAT_FORMAT, (uint32_t)&value, (uint32_t)text, size, kind, precision, sign);
}

int format_shortest(mp_float_t value, char *text, size_t size, char kind, int precision, char sign) {
    mp_format_float(value, text, size, kind, precision, sign);
    return request(REQUEST_FLOAT_SHORTEST, (uint32_t)&value, (uint32_t)text, size);
}

mp_obj_t __real_mp_parse_num_decimal(const char *, size_t, bool, bool, mp_lexer_t *);

mp_obj_t __wrap_mp_parse_num_decimal(const char *text, size_t length, bool allow_imaginary,
    bool force_complex, mp_lexer_t *lexer) {
    mp_obj_t number = __real_mp_parse_num_decimal(text, length, allow_imaginary, force_complex, lexer);
    if (!mp_obj_is_float(number)) {
        return number;
    }
    mp_float_t rough = mp_obj_float_get(number), nearest = rough;
    request(REQUEST_FLOAT_READ, (uint32_t)&nearest, (uint32_t)text, length);
    return nearest == rough ? number : mp_obj_new_float(nearest);
}
