// What the port's files offer each other.
#pragma once

#include "request.h"
#include "py/mphal.h"
#include "py/runtime.h"
#include "shared/timeutils/timeutils.h"

#define NAMED(name, pointer) { MP_ROM_QSTR(MP_QSTR_##name), MP_ROM_PTR(pointer) }
#define CONSTANT(name, value) { MP_ROM_QSTR(MP_QSTR_##name), MP_ROM_INT(value) }

extern char heap_start[], stack_bottom[], stack_top[];

// request.c
mp_obj_t answer_as_number(int32_t answer);

// clock.c
timeutils_struct_time_t rtc_now(void);
mp_obj_t tuple_of_eight(const mp_int_t *numbers);

// dac.c
extern const mp_obj_type_t pyb_dac_type;
void dac_after_collection(void);
void dac_forget_buffer(void);

// evaluate.c
bool evaluate(const char *code);

// heap.c
void heap_init(void);
bool heap_is_free(const void *address);

// interrupts.c
void irq_dispatch(void);
bool irq_call_hard(mp_obj_t handler, mp_obj_t argument, const char *source, unsigned number);

// modpyb.c
void usb_start(void);

// pin.c
extern const mp_obj_type_t pin_type;
unsigned pin_number(mp_obj_t pin_or_name);
void pin_forget_handlers(void);
void pin_interrupt(unsigned line);

// spi.c
enum { SPI_BAUDRATE, SPI_POLARITY, SPI_PHASE, SPI_BITS, SPI_FIRSTBIT, SPI_SCK, SPI_MOSI, SPI_MISO, SPI_SETTINGS };
void spi_parse_settings(size_t n_args, const mp_obj_t *args, mp_map_t *keywords, mp_arg_val_t *given);

// timer.c
extern const mp_obj_type_t pyb_timer_type;
void timer_forget_all(void);
void timer_interrupt(unsigned id);

// disk.c
extern const mp_obj_type_t pyb_flash_type;
bool disk_mount(unsigned disk, qstr where);

extern const mp_obj_type_t machine_adc_type, pyb_adc_type, pyb_adc_all_type, pyb_rtc_type,
    pyb_usb_vcp_type, soft_spi_type;
