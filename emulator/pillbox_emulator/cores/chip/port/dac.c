// pyb.DAC. The PC's model plays the samples straight from the console's memory.

#include "port.h"

#define NORMAL 0
#define CIRCULAR 0x100
#define BUFFERING_UNSAID 2

static const mp_obj_base_t dac = {&pyb_dac_type};
static const void *playing;  // as on the board, this does not keep the buffer alive

static mp_obj_t dac_init(size_t n_args, const mp_obj_t *args, mp_map_t *keywords) {
    enum { BITS, BUFFERING };
    static const mp_arg_t allowed[] = {
        { MP_QSTR_bits, MP_ARG_INT, {.u_int = 8} },
        { MP_QSTR_buffering, MP_ARG_KW_ONLY | MP_ARG_OBJ, {.u_rom_obj = MP_ROM_NONE} },
    };
    mp_arg_val_t given[MP_ARRAY_SIZE(allowed)];
    mp_arg_parse_all(n_args - 1, args + 1, keywords, MP_ARRAY_SIZE(allowed), allowed, given);
    mp_obj_t buffering = given[BUFFERING].u_obj;
    request(REQUEST_DAC_INIT, given[BITS].u_int,
        buffering == mp_const_none ? BUFFERING_UNSAID : mp_obj_is_true(buffering));
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_KW(dac_init_obj, 1, dac_init);

static mp_obj_t dac_make_new(const mp_obj_type_t *type, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    mp_arg_check_num(n_args, n_kw, 1, 2, true);
    bool was_set_up = request(REQUEST_DAC_OPEN, mp_obj_get_int(args[0]));
    if (!was_set_up || n_args > 1 || n_kw) {
        mp_map_t keywords;
        mp_map_init_fixed_table(&keywords, n_kw, args + n_args);
        dac_init(n_args, args, &keywords);
    }
    return MP_OBJ_FROM_PTR(&dac);
}

static mp_obj_t dac_deinit(mp_obj_t self) {
    request(REQUEST_DAC_DEINIT);
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_1(dac_deinit_obj, dac_deinit);

static mp_obj_t dac_write(mp_obj_t self, mp_obj_t value) {
    request(REQUEST_DAC_WRITE, mp_obj_get_int(value));
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_2(dac_write_obj, dac_write);

static mp_obj_t dac_write_timed(size_t n_args, const mp_obj_t *args, mp_map_t *keywords) {
    enum { DATA, FREQ, MODE };
    static const mp_arg_t allowed[] = {
        { MP_QSTR_data, MP_ARG_REQUIRED | MP_ARG_OBJ },
        { MP_QSTR_freq, MP_ARG_REQUIRED | MP_ARG_INT },
        { MP_QSTR_mode, MP_ARG_KW_ONLY | MP_ARG_INT, {.u_int = NORMAL} },
    };
    mp_arg_val_t given[MP_ARRAY_SIZE(allowed)];
    mp_arg_parse_all(n_args - 1, args + 1, keywords, MP_ARRAY_SIZE(allowed), allowed, given);
    mp_buffer_info_t data;
    mp_get_buffer_raise(given[DATA].u_obj, &data, MP_BUFFER_READ);
    request(REQUEST_DAC_WRITE_TIMED, (uint32_t)data.buf, data.len, given[FREQ].u_int, given[MODE].u_int);
    playing = data.buf;
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_KW(dac_write_timed_obj, 1, dac_write_timed);

void dac_after_collection(void) {
    if (heap_is_free(playing)) {
        playing = NULL;
        request(REQUEST_DAC_BUFFER_FREED);
    }
}

void dac_forget_buffer(void) {
    playing = NULL;
}

static const mp_rom_map_elem_t dac_names[] = {
    NAMED(init, &dac_init_obj),
    NAMED(deinit, &dac_deinit_obj),
    NAMED(write, &dac_write_obj),
    NAMED(write_timed, &dac_write_timed_obj),
    { MP_ROM_QSTR(MP_QSTR_NORMAL), MP_ROM_INT(NORMAL) },
    { MP_ROM_QSTR(MP_QSTR_CIRCULAR), MP_ROM_INT(CIRCULAR) },
};
static MP_DEFINE_CONST_DICT(dac_locals, dac_names);

MP_DEFINE_CONST_OBJ_TYPE(pyb_dac_type, MP_QSTR_DAC, MP_TYPE_FLAG_NONE,
    make_new, dac_make_new, locals_dict, &dac_locals);
