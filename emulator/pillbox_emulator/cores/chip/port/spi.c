// machine.SPI. MicroPython's machine_spi.c supplies the methods; the PC keeps the settings.

#include "extmod/modmachine.h"
#include "port.h"

#define BUSES 3
#define UNCHANGED -1

static const mp_obj_base_t buses[BUSES] = {[0 ... BUSES - 1] = {&machine_spi_type}};

static unsigned id_of(const mp_obj_base_t *bus) {
    return bus - buses + 1;
}

void spi_parse_settings(size_t n_args, const mp_obj_t *args, mp_map_t *keywords, mp_arg_val_t *given) {
    static const mp_arg_t allowed[SPI_SETTINGS] = {
        { MP_QSTR_baudrate, MP_ARG_INT, {.u_int = UNCHANGED} },
        { MP_QSTR_polarity, MP_ARG_KW_ONLY | MP_ARG_INT, {.u_int = UNCHANGED} },
        { MP_QSTR_phase, MP_ARG_KW_ONLY | MP_ARG_INT, {.u_int = UNCHANGED} },
        { MP_QSTR_bits, MP_ARG_KW_ONLY | MP_ARG_INT, {.u_int = UNCHANGED} },
        { MP_QSTR_firstbit, MP_ARG_KW_ONLY | MP_ARG_INT, {.u_int = UNCHANGED} },
        { MP_QSTR_sck, MP_ARG_KW_ONLY | MP_ARG_OBJ, {.u_obj = MP_OBJ_NULL} },
        { MP_QSTR_mosi, MP_ARG_KW_ONLY | MP_ARG_OBJ, {.u_obj = MP_OBJ_NULL} },
        { MP_QSTR_miso, MP_ARG_KW_ONLY | MP_ARG_OBJ, {.u_obj = MP_OBJ_NULL} },
    };
    mp_arg_parse_all(n_args, args, keywords, SPI_SETTINGS, allowed, given);
}

static void configure(unsigned id, size_t n_args, const mp_obj_t *args, mp_map_t *keywords, bool afresh) {
    mp_arg_val_t given[SPI_SETTINGS];
    spi_parse_settings(n_args, args, keywords, given);
    if (given[SPI_SCK].u_obj || given[SPI_MOSI].u_obj || given[SPI_MISO].u_obj) {
        mp_raise_ValueError(MP_ERROR_TEXT("the pins of a hardware SPI are fixed"));
    }
    if (afresh) {
        request(REQUEST_SPI_OPEN, id);
    }
    request(REQUEST_SPI_INIT, id, given[SPI_BAUDRATE].u_int, given[SPI_POLARITY].u_int, given[SPI_PHASE].u_int,
        given[SPI_BITS].u_int, given[SPI_FIRSTBIT].u_int);
}

static mp_obj_t spi_make_new(const mp_obj_type_t *type, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    mp_arg_check_num(n_args, n_kw, 1, 2, true);
    mp_map_t keywords;
    mp_map_init_fixed_table(&keywords, n_kw, args + n_args);
    unsigned id = mp_obj_get_int(args[0]);
    configure(id, n_args - 1, args + 1, &keywords, true);
    return MP_OBJ_FROM_PTR(&buses[id - 1]);
}

static void spi_init(mp_obj_base_t *self, size_t n_args, const mp_obj_t *args, mp_map_t *keywords) {
    mp_arg_check_num(n_args, 0, 0, 0, false);
    configure(id_of(self), 0, args, keywords, false);
}

static void spi_deinit(mp_obj_base_t *self) {
    request(REQUEST_SPI_DEINIT, id_of(self));
}

static void spi_transfer(mp_obj_base_t *self, size_t length, const uint8_t *out, uint8_t *in) {
    request(REQUEST_SPI_TRANSFER, id_of(self), length, (uint32_t)out, (uint32_t)in);
}

static void spi_print(const mp_print_t *print, mp_obj_t self, mp_print_kind_t kind) {
    mp_printf(print, "SPI(%u)", id_of(MP_OBJ_TO_PTR(self)));
}

static const mp_machine_spi_p_t spi_protocol = {spi_init, spi_deinit, spi_transfer};

MP_DEFINE_CONST_OBJ_TYPE(machine_spi_type, MP_QSTR_SPI, MP_TYPE_FLAG_NONE, make_new, spi_make_new,
    print, spi_print, protocol, &spi_protocol, locals_dict, &mp_machine_spi_locals_dict);
