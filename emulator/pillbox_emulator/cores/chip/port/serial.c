// The USB serial port: the REPL's input and output, and pyb.USB_VCP.

#include "port.h"
#include "py/mperrno.h"
#include "py/stream.h"

int mp_hal_stdin_rx_chr(void) {
    for (;;) {
        int character = request(REQUEST_SERIAL_READ);
        if (character >= 0) {
            return character;
        }
        mp_handle_pending(true);
        request(REQUEST_SERIAL_WAIT);
    }
}

mp_uint_t mp_hal_stdout_tx_strn(const char *text, size_t length) {
    request(REQUEST_SERIAL_WRITE, (uint32_t)text, length);
    return length;
}

uintptr_t mp_hal_stdio_poll(uintptr_t wanted) {
    return wanted & (MP_STREAM_POLL_WR | (request(REQUEST_SERIAL_ANY) ? MP_STREAM_POLL_RD : 0));
}

static mp_obj_t vcp_make_new(const mp_obj_type_t *type, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    static const mp_obj_base_t vcp = { &pyb_usb_vcp_type };
    mp_arg_check_num(n_args, n_kw, 0, 1, false);
    return MP_OBJ_FROM_PTR(&vcp);
}

static mp_uint_t vcp_read(mp_obj_t self, void *buffer, mp_uint_t size, int *error) {
    mp_uint_t count = MIN(size, request(REQUEST_SERIAL_ANY));
    for (mp_uint_t i = 0; i < count; i++) {
        ((byte *)buffer)[i] = request(REQUEST_SERIAL_READ);
    }
    *error = count ? 0 : MP_EAGAIN;
    return count ? count : MP_STREAM_ERROR;
}

static mp_uint_t vcp_write(mp_obj_t self, const void *buffer, mp_uint_t size, int *error) {
    return mp_hal_stdout_tx_strn(buffer, size);
}

static mp_uint_t vcp_ioctl(mp_obj_t self, mp_uint_t request, uintptr_t argument, int *error) {
    *error = MP_EINVAL;
    return request == MP_STREAM_POLL ? mp_hal_stdio_poll(argument) : MP_STREAM_ERROR;
}

static mp_obj_t vcp_any(mp_obj_t self) {
    return mp_obj_new_bool(request(REQUEST_SERIAL_ANY));
}
static MP_DEFINE_CONST_FUN_OBJ_1(vcp_any_obj, vcp_any);

static mp_obj_t vcp_isconnected(mp_obj_t self) {
    return mp_obj_new_bool(request(REQUEST_USB_CONNECTED));
}
static MP_DEFINE_CONST_FUN_OBJ_1(vcp_isconnected_obj, vcp_isconnected);

static mp_obj_t vcp_setinterrupt(mp_obj_t self, mp_obj_t character) {
    mp_hal_set_interrupt_char(mp_obj_get_int(character));
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_2(vcp_setinterrupt_obj, vcp_setinterrupt);

static const mp_rom_map_elem_t vcp_names[] = {
    NAMED(any, &vcp_any_obj),
    NAMED(isconnected, &vcp_isconnected_obj),
    NAMED(setinterrupt, &vcp_setinterrupt_obj),
    NAMED(read, &mp_stream_read_obj),
    NAMED(readinto, &mp_stream_readinto_obj),
    NAMED(readline, &mp_stream_unbuffered_readline_obj),
    NAMED(write, &mp_stream_write_obj),
};
static MP_DEFINE_CONST_DICT(vcp_locals, vcp_names);

static const mp_stream_p_t vcp_protocol = {.read = vcp_read, .write = vcp_write, .ioctl = vcp_ioctl};

MP_DEFINE_CONST_OBJ_TYPE(pyb_usb_vcp_type, MP_QSTR_USB_VCP, MP_TYPE_FLAG_NONE,
    make_new, vcp_make_new, protocol, &vcp_protocol, locals_dict, &vcp_locals);
