// Runs statements for the PC, in main.py's namespace, wherever the console has stopped.

#include <string.h>

#include "port.h"
#include "py/compile.h"

bool evaluate(const char *code) {
    nlr_buf_t nlr;
    if (nlr_push(&nlr) != 0) {
        mp_obj_print_exception(&mp_plat_print, MP_OBJ_FROM_PTR(nlr.ret_val));
        return false;
    }
    mp_lexer_t *lexer = mp_lexer_new_from_str_len(MP_QSTR__lt_string_gt_, code, strlen(code), 0);
    mp_parse_compile_execute(lexer, MP_PARSE_FILE_INPUT, &MP_STATE_VM(dict_main), &MP_STATE_VM(dict_main));
    nlr_pop();
    return true;
}
