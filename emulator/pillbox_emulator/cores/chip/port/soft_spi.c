// machine.SoftSPI. The PC moves whole transfers, and charges the instructions of the real one's loop.

#include "extmod/modmachine.h"
#include "port.h"

#define UNCHANGED -1

typedef struct {
    mp_obj_base_t base;
    uint32_t handle;
    uint32_t unused[4];  // takes as much heap as the stm32 port's
} soft_spi_t;

static int pin_or_unchanged(mp_obj_t pin) {
    return pin == MP_OBJ_NULL ? UNCHANGED : pin_number(pin);
}

static void soft_spi_init(mp_obj_base_t *self, size_t n_args, const mp_obj_t *args, mp_map_t *keywords) {
    mp_arg_val_t given[SPI_SETTINGS];
    spi_parse_settings(n_args, args, keywords, given);
    uint32_t handle = ((soft_spi_t *)self)->handle;
    request(REQUEST_SOFT_SPI_PINS, handle, pin_or_unchanged(given[SPI_SCK].u_obj),
        pin_or_unchanged(given[SPI_MISO].u_obj), pin_or_unchanged(given[SPI_MOSI].u_obj));
    request(REQUEST_SOFT_SPI_INIT, handle, given[SPI_BAUDRATE].u_int, given[SPI_POLARITY].u_int,
        given[SPI_PHASE].u_int, given[SPI_BITS].u_int, given[SPI_FIRSTBIT].u_int);
}

static mp_obj_t soft_spi_make_new(const mp_obj_type_t *type, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    mp_map_t keywords;
    mp_map_init_fixed_table(&keywords, n_kw, args + n_args);
    soft_spi_t *self = mp_obj_malloc(soft_spi_t, type);
    self->handle = request(REQUEST_SOFT_SPI_OPEN);
    soft_spi_init(&self->base, n_args, args, &keywords);
    return MP_OBJ_FROM_PTR(self);
}

static void soft_spi_transfer(mp_obj_base_t *self, size_t length, const uint8_t *out, uint8_t *in) {
    request(REQUEST_SOFT_SPI_TRANSFER, ((soft_spi_t *)self)->handle, length, (uint32_t)out, (uint32_t)in);
}

static const mp_machine_spi_p_t soft_spi_protocol = {soft_spi_init, NULL, soft_spi_transfer};

MP_DEFINE_CONST_OBJ_TYPE(soft_spi_type, MP_QSTR_SoftSPI, MP_TYPE_FLAG_NONE, make_new, soft_spi_make_new,
    protocol, &soft_spi_protocol, locals_dict, &mp_machine_spi_locals_dict);
