// machine.ADC, pyb.ADC and pyb.ADCAll. The PC's model of the chip has their faults.

#include "port.h"

#define CORE_VREF 0x100

typedef struct {
    mp_obj_base_t base;
    uint32_t source;  // a pin's number, or CORE_VREF
} adc_t;

static mp_obj_t adc_make_new(const mp_obj_type_t *type, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    mp_arg_check_num(n_args, n_kw, 1, 1, false);
    uint32_t source = args[0] == MP_OBJ_NEW_SMALL_INT(CORE_VREF) ? CORE_VREF : pin_number(args[0]);
    request(type == &machine_adc_type ? REQUEST_ADC_OPEN : REQUEST_PYB_ADC_OPEN, source);
    adc_t *self = mp_obj_malloc(adc_t, type);
    self->source = source;
    return MP_OBJ_FROM_PTR(self);
}

static mp_obj_t adc_read(mp_obj_t self_in) {
    adc_t *self = MP_OBJ_TO_PTR(self_in);
    unsigned reason = self->base.type == &machine_adc_type ? REQUEST_ADC_READ : REQUEST_PYB_ADC_READ;
    return MP_OBJ_NEW_SMALL_INT(request(reason, self->source));
}
static MP_DEFINE_CONST_FUN_OBJ_1(adc_read_obj, adc_read);

static const mp_rom_map_elem_t adc_names[] = {
    NAMED(read_u16, &adc_read_obj),
    { MP_ROM_QSTR(MP_QSTR_CORE_VREF), MP_ROM_INT(CORE_VREF) },
};
static MP_DEFINE_CONST_DICT(adc_locals, adc_names);

MP_DEFINE_CONST_OBJ_TYPE(machine_adc_type, MP_QSTR_ADC, MP_TYPE_FLAG_NONE,
    make_new, adc_make_new, locals_dict, &adc_locals);

static const mp_rom_map_elem_t pyb_adc_names[] = {
    NAMED(read, &adc_read_obj),
};
static MP_DEFINE_CONST_DICT(pyb_adc_locals, pyb_adc_names);

MP_DEFINE_CONST_OBJ_TYPE(pyb_adc_type, MP_QSTR_ADC, MP_TYPE_FLAG_NONE,
    make_new, adc_make_new, locals_dict, &pyb_adc_locals);

static mp_obj_t all_make_new(const mp_obj_type_t *type, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    mp_arg_check_num(n_args, n_kw, 1, 2, false);
    request(REQUEST_ADC_ALL_OPEN, mp_obj_get_int(args[0]), n_args > 1 ? mp_obj_get_int(args[1]) : -1);
    return MP_OBJ_FROM_PTR(mp_obj_malloc(mp_obj_base_t, type));
}

static mp_obj_t all_read_vref(mp_obj_t self) {
    return answer_as_number(request(REQUEST_ADC_ALL_READ_VREF));
}
static MP_DEFINE_CONST_FUN_OBJ_1(all_read_vref_obj, all_read_vref);

static const mp_rom_map_elem_t all_names[] = {
    NAMED(read_vref, &all_read_vref_obj),
};
static MP_DEFINE_CONST_DICT(all_locals, all_names);

MP_DEFINE_CONST_OBJ_TYPE(pyb_adc_all_type, MP_QSTR_ADCAll, MP_TYPE_FLAG_NONE,
    make_new, all_make_new, locals_dict, &all_locals);
