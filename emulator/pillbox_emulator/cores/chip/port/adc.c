// machine.ADC, of a pin or of the internal reference.

#include "port.h"

#define CORE_VREF 0x100

typedef struct {
    mp_obj_base_t base;
    uint32_t source;  // a pin's number, or CORE_VREF
} adc_t;

static mp_obj_t adc_make_new(const mp_obj_type_t *type, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    mp_arg_check_num(n_args, n_kw, 1, 1, false);
    uint32_t source = args[0] == MP_OBJ_NEW_SMALL_INT(CORE_VREF) ? CORE_VREF : pin_number(args[0]);
    adc_t *self = mp_obj_malloc(adc_t, type);
    self->source = source;
    return MP_OBJ_FROM_PTR(self);
}

static mp_obj_t adc_read_u16(mp_obj_t self) {
    return MP_OBJ_NEW_SMALL_INT(ring(RING_ADC_READ, ((adc_t *)MP_OBJ_TO_PTR(self))->source));
}
static MP_DEFINE_CONST_FUN_OBJ_1(adc_read_u16_obj, adc_read_u16);

static const mp_rom_map_elem_t adc_names[] = {
    NAMED(read_u16, &adc_read_u16_obj),
    { MP_ROM_QSTR(MP_QSTR_CORE_VREF), MP_ROM_INT(CORE_VREF) },
};
static MP_DEFINE_CONST_DICT(adc_locals, adc_names);

MP_DEFINE_CONST_OBJ_TYPE(machine_adc_type, MP_QSTR_ADC, MP_TYPE_FLAG_NONE,
    make_new, adc_make_new, locals_dict, &adc_locals);
