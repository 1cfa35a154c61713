// `encode` and `decode`, which from MicroPython 1.29 take only three names of encodings.

#include <string.h>

#include "port.h"
#include "py/objstr.h"

static void check_encoding(mp_obj_t text, const char *name) {
    if (strcmp(name, "ascii") == 0) {
        mp_buffer_info_t data;
        mp_get_buffer_raise(text, &data, MP_BUFFER_READ);
        for (size_t at = 0; at < data.len; at++) {
            if (((const byte *)data.buf)[at] > 0x7f) {
                mp_raise_type(&mp_type_UnicodeError);
            }
        }
    } else if (strcmp(name, "utf-8") != 0 && strcmp(name, "utf8") != 0) {
        mp_raise_msg_varg(&mp_type_LookupError, MP_ERROR_TEXT("unknown encoding: %s"), name);
    }
}

static mp_obj_t convert(const mp_obj_type_t *type, size_t n_args, const mp_obj_t *args) {
    if (n_args > 1) {
        check_encoding(args[0], mp_obj_str_get_str(args[1]));
    }
    const mp_obj_t given[] = {args[0], MP_OBJ_NEW_QSTR(MP_QSTR_utf_hyphen_8)};
    return MP_OBJ_TYPE_GET_SLOT(type, make_new)(type, 2, 0, given);
}

static mp_obj_t encode(size_t n_args, const mp_obj_t *args) {
    return convert(&mp_type_bytes, n_args, args);
}
MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(str_encode_obj, 1, 3, encode);

static mp_obj_t decode(size_t n_args, const mp_obj_t *args) {
    return convert(&mp_type_str, n_args, args);
}
MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(bytes_decode_obj, 1, 3, decode);
