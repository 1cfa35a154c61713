// The `pyb` module, and the names that only some boards have.

#include "extmod/modmachine.h"
#include "extmod/modtime.h"
#include "port.h"

// USB is set up once after a hard reset: by the first call that names a mode.
static qstr usb_mode;

static mp_obj_t pyb_usb_mode(size_t n_args, const mp_obj_t *args, mp_map_t *keywords) {
    if (!n_args) {
        return MP_OBJ_NEW_QSTR(usb_mode ? usb_mode : MP_QSTR_VCP_plus_MSC);
    }
    if (!usb_mode && args[0] != mp_const_none) {
        usb_mode = mp_obj_str_get_qstr(args[0]) == MP_QSTR_VCP ? MP_QSTR_VCP : MP_QSTR_VCP_plus_MSC;
    }
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_KW(pyb_usb_mode_obj, 0, pyb_usb_mode);

void usb_start(void) {
    if (!usb_mode) {
        usb_mode = MP_QSTR_VCP_plus_MSC;
    }
}

// The emulated chip has no UART, so the only REPL that can be chosen is none.
static mp_obj_t pyb_repl_uart(size_t n_args, const mp_obj_t *args) {
    if (n_args && args[0] != mp_const_none) {
        mp_raise_ValueError(MP_ERROR_TEXT("need a UART object"));
    }
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(pyb_repl_uart_obj, 0, 1, pyb_repl_uart);

static mp_obj_t pyb_rng(void) {
    return MP_OBJ_NEW_SMALL_INT(entropy() >> 2);
}
static MP_DEFINE_CONST_FUN_OBJ_0(pyb_rng_obj, pyb_rng);

static mp_obj_t os_urandom(mp_obj_t size) {
    vstr_t bytes;
    vstr_init_len(&bytes, mp_obj_get_int(size));
    for (size_t i = 0; i < bytes.len; i++) {
        bytes.buf[i] = entropy();
    }
    return mp_obj_new_bytes_from_vstr(&bytes);
}
static MP_DEFINE_CONST_FUN_OBJ_1(os_urandom_obj, os_urandom);

void pyb_board_attr(mp_obj_t module, qstr name, mp_obj_t *found) {
    if (found[0] == MP_OBJ_NULL && name == MP_QSTR_rng && shared.has_rng) {
        found[0] = MP_OBJ_FROM_PTR(&pyb_rng_obj);
    }
}

void os_board_attr(mp_obj_t module, qstr name, mp_obj_t *found) {
    if (found[0] == MP_OBJ_NULL && name == MP_QSTR_urandom && shared.has_rng) {
        found[0] = MP_OBJ_FROM_PTR(&os_urandom_obj);
    }
}

static const mp_rom_map_elem_t pyb_names[] = {
    { MP_ROM_QSTR(MP_QSTR___name__), MP_ROM_QSTR(MP_QSTR_pyb) },
    NAMED(bootloader, &machine_bootloader_obj),
    NAMED(hard_reset, &machine_reset_obj),
    NAMED(unique_id, &machine_unique_id_obj),
    NAMED(freq, &machine_freq_obj),
    NAMED(repl_uart, &pyb_repl_uart_obj),
    NAMED(usb_mode, &pyb_usb_mode_obj),
    NAMED(USB_VCP, &pyb_usb_vcp_type),
    NAMED(millis, &mp_time_ticks_ms_obj),
    NAMED(micros, &mp_time_ticks_us_obj),
    NAMED(delay, &mp_time_sleep_ms_obj),
    NAMED(udelay, &mp_time_sleep_us_obj),
    NAMED(Timer, &pyb_timer_type),
    NAMED(RTC, &pyb_rtc_type),
    NAMED(Pin, &pin_type),
    NAMED(ADC, &pyb_adc_type),
    NAMED(ADCAll, &pyb_adc_all_type),
    NAMED(DAC, &pyb_dac_type),
    NAMED(Flash, &pyb_flash_type),
};
static MP_DEFINE_CONST_DICT(pyb_globals, pyb_names);

const mp_obj_module_t pyb_module = {{&mp_type_module}, (mp_obj_dict_t *)&pyb_globals};
MP_REGISTER_MODULE(MP_QSTR_pyb, pyb_module);
MP_REGISTER_MODULE_DELEGATION(pyb_module, pyb_board_attr);
MP_REGISTER_MODULE_DELEGATION(mp_module_os, os_board_attr);
