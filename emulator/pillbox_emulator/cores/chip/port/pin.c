// machine.Pin. A pin's number is 16 x its port + its line; the PC knows the board's names.

#include "extmod/virtpin.h"
#include "port.h"

#define LINES 16
#define PORTS 5
#define RISING 0x10110000
#define FALLING 0x10210000

// A pin holds nothing but its place in this table, so making one allocates nothing.
static const mp_obj_base_t pins[PORTS * LINES] = {[0 ... PORTS * LINES - 1] = {&pin_type}};

static uint8_t line_owner[LINES];
static bool line_is_hard[LINES];
MP_REGISTER_ROOT_POINTER(mp_obj_t pin_handlers[16]);

static unsigned number_of(mp_obj_t pin) {
    return (const mp_obj_base_t *)MP_OBJ_TO_PTR(pin) - pins;
}

unsigned pin_number(mp_obj_t pin_or_name) {
    if (mp_obj_is_type(pin_or_name, &pin_type)) {
        return number_of(pin_or_name);
    }
    size_t length;
    const char *name = mp_obj_str_get_data(pin_or_name, &length);
    return request(REQUEST_PIN_FIND, (uint32_t)name, length);
}

static mp_obj_t pin_init(size_t n_args, const mp_obj_t *args, mp_map_t *keywords) {
    enum { MODE, PULL, VALUE, ALT };
    static const mp_arg_t allowed[] = {
        { MP_QSTR_mode, MP_ARG_REQUIRED | MP_ARG_INT },
        { MP_QSTR_pull, MP_ARG_OBJ, {.u_rom_obj = MP_ROM_NONE} },
        { MP_QSTR_value, MP_ARG_KW_ONLY | MP_ARG_OBJ, {.u_obj = MP_OBJ_NULL} },
        { MP_QSTR_alt, MP_ARG_KW_ONLY | MP_ARG_INT, {.u_int = -1} },
    };
    mp_arg_val_t given[MP_ARRAY_SIZE(allowed)];
    mp_arg_parse_all(n_args - 1, args + 1, keywords, MP_ARRAY_SIZE(allowed), allowed, given);
    int pull = given[PULL].u_obj == mp_const_none ? 0 : mp_obj_get_int(given[PULL].u_obj);
    unsigned number = pin_number(args[0]);
    if (given[VALUE].u_obj != MP_OBJ_NULL) {
        request(REQUEST_PIN_WRITE, number, mp_obj_is_true(given[VALUE].u_obj));
    }
    request(REQUEST_PIN_INIT, number, given[MODE].u_int, pull);
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_KW(pin_init_obj, 1, pin_init);

static mp_obj_t pin_make_new(const mp_obj_type_t *type, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    mp_arg_check_num(n_args, n_kw, 1, MP_OBJ_FUN_ARGS_MAX, true);
    if (n_args > 1 || n_kw) {
        mp_map_t keywords;
        mp_map_init_fixed_table(&keywords, n_kw, args + n_args);
        pin_init(n_args, args, &keywords);
    }
    return MP_OBJ_FROM_PTR(&pins[pin_number(args[0])]);
}

static mp_obj_t pin_write(mp_obj_t self, bool level) {
    request(REQUEST_PIN_WRITE, number_of(self), level);
    return mp_const_none;
}

static mp_obj_t pin_call(mp_obj_t self, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    mp_arg_check_num(n_args, n_kw, 0, 1, false);
    if (n_args) {
        return pin_write(self, mp_obj_is_true(args[0]));
    }
    return MP_OBJ_NEW_SMALL_INT(request(REQUEST_PIN_READ, number_of(self)));
}

static mp_obj_t pin_value(size_t n_args, const mp_obj_t *args) {
    return pin_call(args[0], n_args - 1, 0, args + 1);
}
static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(pin_value_obj, 1, 2, pin_value);

static mp_obj_t pin_on(mp_obj_t self) {
    return pin_write(self, true);
}
static MP_DEFINE_CONST_FUN_OBJ_1(pin_on_obj, pin_on);

static mp_obj_t pin_off(mp_obj_t self) {
    return pin_write(self, false);
}
static MP_DEFINE_CONST_FUN_OBJ_1(pin_off_obj, pin_off);

static mp_obj_t pin_line(mp_obj_t self) {
    return MP_OBJ_NEW_SMALL_INT(number_of(self) % LINES);
}
static MP_DEFINE_CONST_FUN_OBJ_1(pin_line_obj, pin_line);

static mp_obj_t pin_port(mp_obj_t self) {
    return MP_OBJ_NEW_SMALL_INT(number_of(self) / LINES);
}
static MP_DEFINE_CONST_FUN_OBJ_1(pin_port_obj, pin_port);

static void set_handler(unsigned number, mp_obj_t handler, uint32_t trigger) {
    MP_STATE_PORT(pin_handlers)[number % LINES] = handler;
    request(REQUEST_PIN_IRQ, number, (trigger & RISING) == RISING, (trigger & FALLING) == FALLING);
}

static mp_obj_t pin_irq(size_t n_args, const mp_obj_t *args, mp_map_t *keywords) {
    enum { HANDLER, TRIGGER, HARD };
    static const mp_arg_t allowed[] = {
        { MP_QSTR_handler, MP_ARG_OBJ, {.u_rom_obj = MP_ROM_NONE} },
        { MP_QSTR_trigger, MP_ARG_INT, {.u_int = RISING | FALLING} },
        { MP_QSTR_hard, MP_ARG_BOOL, {.u_bool = false} },
    };
    mp_arg_val_t given[MP_ARRAY_SIZE(allowed)];
    mp_arg_parse_all(n_args - 1, args + 1, keywords, MP_ARRAY_SIZE(allowed), allowed, given);
    if (n_args == 1 && !keywords->used) {
        return mp_const_none;
    }
    unsigned number = number_of(args[0]), line = number % LINES;
    if (MP_STATE_PORT(pin_handlers)[line] && line_owner[line] != number) {
        mp_raise_msg_varg(&mp_type_OSError, MP_ERROR_TEXT("IRQ resource already taken by Pin('%c%u')"),
            'A' + line_owner[line] / LINES, line);
    }
    line_owner[line] = number;
    line_is_hard[line] = given[HARD].u_bool;
    if (given[HANDLER].u_obj == mp_const_none) {
        set_handler(number, MP_OBJ_NULL, 0);
    } else {
        set_handler(number, given[HANDLER].u_obj, given[TRIGGER].u_int);
    }
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_KW(pin_irq_obj, 1, pin_irq);

void pin_interrupt(unsigned line) {
    mp_obj_t handler = MP_STATE_PORT(pin_handlers)[line];
    mp_obj_t pin = MP_OBJ_FROM_PTR(&pins[line_owner[line]]);
    if (handler && !line_is_hard[line]) {
        mp_sched_schedule(handler, pin);
    } else if (handler && !irq_call_hard(handler, pin, "ExtInt", line)) {
        set_handler(line_owner[line], MP_OBJ_NULL, 0);
    }
}

void pin_forget_handlers(void) {
    for (unsigned line = 0; line < LINES; line++) {
        if (MP_STATE_PORT(pin_handlers)[line]) {
            set_handler(line_owner[line], MP_OBJ_NULL, 0);
        }
    }
}

static void pin_print(const mp_print_t *print, mp_obj_t self, mp_print_kind_t kind) {
    mp_printf(print, "Pin(Pin.cpu.%c%u)", 'A' + number_of(self) / LINES, number_of(self) % LINES);
}

// For machine.Signal.
static mp_uint_t pin_ioctl(mp_obj_t self, mp_uint_t request, uintptr_t level, int *error) {
    return request(request == MP_PIN_READ ? REQUEST_PIN_READ : REQUEST_PIN_WRITE, number_of(self), level);
}
static const mp_pin_p_t pin_protocol = { .ioctl = pin_ioctl };

// Pin.board.SW and Pin.cpu.A0.
static void names_attr(mp_obj_t self, qstr name, mp_obj_t *found) {
    if (found[0] == MP_OBJ_NULL) {
        found[0] = MP_OBJ_FROM_PTR(&pins[pin_number(MP_OBJ_NEW_QSTR(name))]);
    }
}
static MP_DEFINE_CONST_OBJ_TYPE(names_type, MP_QSTR_board, MP_TYPE_FLAG_NONE, attr, names_attr);
static const mp_obj_base_t names = { &names_type };

static const mp_rom_map_elem_t pin_names[] = {
    NAMED(init, &pin_init_obj),
    NAMED(value, &pin_value_obj),
    NAMED(off, &pin_off_obj),
    NAMED(on, &pin_on_obj),
    NAMED(irq, &pin_irq_obj),
    NAMED(low, &pin_off_obj),
    NAMED(high, &pin_on_obj),
    NAMED(port, &pin_port_obj),
    NAMED(pin, &pin_line_obj),
    NAMED(board, &names),
    NAMED(cpu, &names),
    CONSTANT(IN, 0),
    CONSTANT(OUT, 1),
    CONSTANT(OPEN_DRAIN, 17),
    CONSTANT(ALT, 2),
    CONSTANT(ALT_OPEN_DRAIN, 18),
    CONSTANT(ANALOG, 3),
    CONSTANT(PULL_UP, 1),
    CONSTANT(PULL_DOWN, 2),
    CONSTANT(IRQ_RISING, RISING),
    CONSTANT(IRQ_FALLING, FALLING),
    CONSTANT(OUT_PP, 1),
    CONSTANT(OUT_OD, 17),
    CONSTANT(PULL_NONE, 0),
};
static MP_DEFINE_CONST_DICT(pin_locals, pin_names);

MP_DEFINE_CONST_OBJ_TYPE(pin_type, MP_QSTR_Pin, MP_TYPE_FLAG_NONE, make_new, pin_make_new,
    print, pin_print, call, pin_call, protocol, &pin_protocol, locals_dict, &pin_locals);
