// pyb.Timer and its PWM channels. The PC does the arithmetic; only the callbacks live here.

#include "port.h"

#define TIMERS 17
#define CHANNELS 4
#define PWM 0

typedef struct {
    mp_obj_base_t base;
    uint32_t id;
    uint32_t channel;  // 0 in a timer
} part_t;

typedef struct {
    part_t part;
    mp_obj_t callback;
    part_t *channels[CHANNELS];
    uint32_t unused[13];  // takes as much heap as the stm32 port's
} hardware_timer_t;

MP_REGISTER_ROOT_POINTER(void *timers[17]);

static const mp_obj_type_t channel_type;

// Timers and channels both start with a part_t, so this serves the getters and setters of both.
static mp_obj_t get_or_set(unsigned setting, size_t n_args, const mp_obj_t *args) {
    part_t *self = MP_OBJ_TO_PTR(args[0]);
    if (n_args == 1) {
        return answer_as_number(request(REQUEST_TIMER_GET, self->id, self->channel, setting));
    }
    union { float value; uint32_t bits; } number;
    bool is_float = mp_obj_is_float(args[1]) && (setting == SETTING_FREQ || setting == SETTING_PULSE_WIDTH_PERCENT);
    if (is_float) {
        number.value = mp_obj_get_float(args[1]);
    } else {
        number.bits = mp_obj_get_int(args[1]);
    }
    request(REQUEST_TIMER_SET, self->id, self->channel, setting, number.bits, is_float);
    return mp_const_none;
}

static void set_if_given(void *part, unsigned setting, mp_obj_t value) {
    if (value != mp_const_none) {
        get_or_set(setting, 2, (mp_obj_t[]) {MP_OBJ_FROM_PTR(part), value});
    }
}

#define ACCESSOR(name, setting, most_args) \
    static mp_obj_t name(size_t n_args, const mp_obj_t *args) { \
        return get_or_set(setting, n_args, args); \
    } \
    static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(name##_obj, 1, most_args, name)

ACCESSOR(freq, SETTING_FREQ, 2);
ACCESSOR(source_freq, SETTING_SOURCE_FREQ, 1);
ACCESSOR(prescaler, SETTING_PRESCALER, 2);
ACCESSOR(period, SETTING_PERIOD, 2);
ACCESSOR(counter, SETTING_COUNTER, 2);
ACCESSOR(pulse_width, SETTING_PULSE_WIDTH, 2);
ACCESSOR(pulse_width_percent, SETTING_PULSE_WIDTH_PERCENT, 2);

static mp_obj_t timer_callback(mp_obj_t self_in, mp_obj_t callback) {
    hardware_timer_t *self = MP_OBJ_TO_PTR(self_in);
    if (callback != mp_const_none && !mp_obj_is_callable(callback)) {
        mp_raise_ValueError(MP_ERROR_TEXT("callback must be None or a callable object"));
    }
    self->callback = callback;
    request(REQUEST_TIMER_IRQ, self->part.id, callback != mp_const_none);
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_2(timer_callback_obj, timer_callback);

static mp_obj_t timer_init(size_t n_args, const mp_obj_t *args, mp_map_t *keywords) {
    enum { FREQ, PRESCALER, PERIOD, CALLBACK };
    static const mp_arg_t allowed[] = {
        { MP_QSTR_freq, MP_ARG_KW_ONLY | MP_ARG_OBJ, {.u_rom_obj = MP_ROM_NONE} },
        { MP_QSTR_prescaler, MP_ARG_KW_ONLY | MP_ARG_OBJ, {.u_rom_obj = MP_ROM_NONE} },
        { MP_QSTR_period, MP_ARG_KW_ONLY | MP_ARG_OBJ, {.u_rom_obj = MP_ROM_NONE} },
        { MP_QSTR_callback, MP_ARG_KW_ONLY | MP_ARG_OBJ, {.u_rom_obj = MP_ROM_NONE} },
    };
    mp_arg_val_t given[MP_ARRAY_SIZE(allowed)];
    mp_arg_parse_all(n_args - 1, args + 1, keywords, MP_ARRAY_SIZE(allowed), allowed, given);
    part_t *self = MP_OBJ_TO_PTR(args[0]);
    if (given[FREQ].u_obj != mp_const_none) {
        set_if_given(self, SETTING_FREQ, given[FREQ].u_obj);
    } else if (given[PRESCALER].u_obj != mp_const_none && given[PERIOD].u_obj != mp_const_none) {
        set_if_given(self, SETTING_PRESCALER, given[PRESCALER].u_obj);
        set_if_given(self, SETTING_PERIOD, given[PERIOD].u_obj);
    } else {
        mp_raise_TypeError(MP_ERROR_TEXT("give either freq, or prescaler and period"));
    }
    set_if_given(self, SETTING_COUNTER, MP_OBJ_NEW_SMALL_INT(0));
    return timer_callback(args[0], given[CALLBACK].u_obj);
}
static MP_DEFINE_CONST_FUN_OBJ_KW(timer_init_obj, 1, timer_init);

static mp_obj_t timer_make_new(const mp_obj_type_t *type, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    mp_arg_check_num(n_args, n_kw, 1, 1, true);
    unsigned id = mp_obj_get_int(args[0]);
    request(REQUEST_TIMER_OPEN, id);
    if (!MP_STATE_PORT(timers)[id - 1]) {
        hardware_timer_t *timer = m_new0(hardware_timer_t, 1);
        timer->part = (part_t) {{type}, id, 0};
        timer->callback = mp_const_none;
        MP_STATE_PORT(timers)[id - 1] = timer;
    }
    mp_obj_t self = MP_OBJ_FROM_PTR(MP_STATE_PORT(timers)[id - 1]);
    if (n_kw) {
        mp_map_t keywords;
        mp_map_init_fixed_table(&keywords, n_kw, args + n_args);
        timer_init(1, &self, &keywords);
    }
    return self;
}

static mp_obj_t timer_deinit(mp_obj_t self_in) {
    hardware_timer_t *self = MP_OBJ_TO_PTR(self_in);
    timer_callback(self_in, mp_const_none);
    for (unsigned i = 0; i < CHANNELS; i++) {
        self->channels[i] = NULL;
    }
    request(REQUEST_TIMER_DEINIT, self->part.id);
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_1(timer_deinit_obj, timer_deinit);

static mp_obj_t timer_channel(size_t n_args, const mp_obj_t *args, mp_map_t *keywords) {
    enum { MODE, PIN, WIDTH, PERCENT };
    static const mp_arg_t allowed[] = {
        { MP_QSTR_mode, MP_ARG_REQUIRED | MP_ARG_INT },
        { MP_QSTR_pin, MP_ARG_KW_ONLY | MP_ARG_OBJ, {.u_rom_obj = MP_ROM_NONE} },
        { MP_QSTR_pulse_width, MP_ARG_KW_ONLY | MP_ARG_OBJ, {.u_rom_obj = MP_ROM_INT(0)} },
        { MP_QSTR_pulse_width_percent, MP_ARG_KW_ONLY | MP_ARG_OBJ, {.u_rom_obj = MP_ROM_NONE} },
    };
    hardware_timer_t *self = MP_OBJ_TO_PTR(args[0]);
    mp_int_t number = mp_obj_get_int(args[1]);
    if (number < 1 || number > CHANNELS) {
        mp_raise_msg_varg(&mp_type_ValueError, MP_ERROR_TEXT("invalid channel (%d)"), number);
    }
    if (n_args == 2 && !keywords->used) {
        return self->channels[number - 1] ? MP_OBJ_FROM_PTR(self->channels[number - 1]) : mp_const_none;
    }
    mp_arg_val_t given[MP_ARRAY_SIZE(allowed)];
    mp_arg_parse_all(n_args - 2, args + 2, keywords, MP_ARRAY_SIZE(allowed), allowed, given);
    if (given[MODE].u_int != PWM) {
        mp_raise_ValueError(MP_ERROR_TEXT("the emulator has only Timer.PWM"));
    }
    mp_obj_t pin = given[PIN].u_obj;
    if (pin != mp_const_none && !mp_obj_is_type(pin, &pin_type)) {
        mp_raise_ValueError(MP_ERROR_TEXT("pin argument needs to be a Pin type"));
    }
    request(REQUEST_CHANNEL_INIT, self->part.id, number, pin == mp_const_none ? -1 : pin_number(pin));
    part_t *channel = m_malloc(2 * sizeof(part_t));  // as much as the stm32 port's
    *channel = (part_t) {{&channel_type}, self->part.id, number};
    self->channels[number - 1] = channel;
    set_if_given(channel, SETTING_PULSE_WIDTH, given[WIDTH].u_obj);
    set_if_given(channel, SETTING_PULSE_WIDTH_PERCENT, given[PERCENT].u_obj);
    return MP_OBJ_FROM_PTR(channel);
}
static MP_DEFINE_CONST_FUN_OBJ_KW(timer_channel_obj, 2, timer_channel);

void timer_interrupt(unsigned id) {
    hardware_timer_t *timer = MP_STATE_PORT(timers)[id - 1];
    if (timer && timer->callback != mp_const_none
        && !irq_call_hard(timer->callback, MP_OBJ_FROM_PTR(timer), "Timer", id)) {
        timer_callback(MP_OBJ_FROM_PTR(timer), mp_const_none);
    }
}

void timer_forget_all(void) {
    for (unsigned i = 0; i < TIMERS; i++) {
        MP_STATE_PORT(timers)[i] = NULL;
    }
}

static const mp_rom_map_elem_t timer_names[] = {
    NAMED(init, &timer_init_obj),
    NAMED(deinit, &timer_deinit_obj),
    NAMED(channel, &timer_channel_obj),
    NAMED(counter, &counter_obj),
    NAMED(source_freq, &source_freq_obj),
    NAMED(freq, &freq_obj),
    NAMED(prescaler, &prescaler_obj),
    NAMED(period, &period_obj),
    NAMED(callback, &timer_callback_obj),
    { MP_ROM_QSTR(MP_QSTR_PWM), MP_ROM_INT(PWM) },
};
static MP_DEFINE_CONST_DICT(timer_locals, timer_names);

MP_DEFINE_CONST_OBJ_TYPE(pyb_timer_type, MP_QSTR_Timer, MP_TYPE_FLAG_NONE,
    make_new, timer_make_new, locals_dict, &timer_locals);

static const mp_rom_map_elem_t channel_names[] = {
    NAMED(pulse_width, &pulse_width_obj),
    NAMED(pulse_width_percent, &pulse_width_percent_obj),
    NAMED(compare, &pulse_width_obj),
};
static MP_DEFINE_CONST_DICT(channel_locals, channel_names);

static MP_DEFINE_CONST_OBJ_TYPE(channel_type, MP_QSTR_TimerChannel, MP_TYPE_FLAG_NONE,
    locals_dict, &channel_locals);
