// Lets the PC see which Python functions are running, at any instruction. The PC calls these on a
// stack of its own, and they only read, so the console never notices.

#include "port.h"
#include "py/bc.h"
#include "py/objfun.h"

#define MOST_FRAMES 256
#define BLOCK MICROPY_BYTES_PER_GC_BLOCK
#define AREA MP_STATE_MEM(area)
#define BLOCK_TAIL 2
#define COMPILED ((const byte *)1)

// Where nlr_push keeps these two registers.
#define NLR_LR 0
#define NLR_SP 9

// Native code has no `context` or `ip` here.
typedef struct {
    const byte *code;
    const mp_module_context_t *context;
    const byte *ip;
} frame_t;

typedef struct {
    const char *file, *name;
    uint32_t line;
} place_t;

static bool in_heap(uint32_t address) {
    return address >= (uint32_t)AREA.gc_pool_start && address < (uint32_t)AREA.gc_pool_end;
}

static bool in_flash(uint32_t address) {
    return address - FLASH_START < FLASH_SIZE;
}

static bool in_ram(uint32_t address) {
    return address - RAM_START < RAM_SIZE - sizeof(mp_code_state_t) && !(address & 3);
}

static const uint16_t *allocation_around(uint32_t address) {
    size_t block = (address - (uint32_t)AREA.gc_pool_start) / BLOCK;
    while ((AREA.gc_alloc_table_start[block / 4] >> block % 4 * 2 & 3) == BLOCK_TAIL) {
        block--;
    }
    return (const uint16_t *)(AREA.gc_pool_start + block * BLOCK);
}

// How many words of stack this native function takes, from its `push` and `sub sp`. 0 if not code.
static size_t native_frame_words(const uint16_t *code) {
    for (const uint16_t *op = code; op < code + 8; op++) {
        if (*op == 0xb5f2 || *op == 0xb5fe) {
            size_t pushed = *op == 0xb5f2 ? 6 : 8;
            if ((op[1] & 0xff80) == 0xb080) {
                return pushed + (op[1] & 0x7f);
            }
            if ((op[1] & 0xfbff) == 0xf2ad) {
                return pushed + ((op[1] & 0x400) << 1 | (op[2] >> 4 & 0x700) | (op[2] & 0xff)) / 4;
            }
            return pushed;
        }
    }
    return 0;
}

static bool returns_to_native(uint32_t word) {
    return word & 1 && in_heap(word - 3) && (*(uint16_t *)(word - 3) & 0xff87) == 0x4780;  // blx
}

// Adds the native function at `address`, if its frame can start at `sp`: what looks like a return
// address may be left over from an earlier call. Gives where its own return address is, or NULL.
static uint32_t *add_native(frame_t **next, uint32_t address, uint32_t *sp, uint32_t *limit) {
    const uint16_t *code = allocation_around(address);
    size_t words = native_frame_words(code);
    uint32_t *saved_lr = sp + words - 1;
    if (!words || saved_lr >= limit || !(*saved_lr & 1 && (in_flash(*saved_lr) || in_heap(*saved_lr)))) {
        return NULL;
    }
    *(*next)++ = (frame_t) {(const byte *)code};
    return saved_lr;
}

static bool stack_holds(uint32_t word, uint32_t *from, uint32_t *to) {
    while (from < to && *from != word) {
        from++;
    }
    return from < to;
}

// The nearest bytecode function's buffer at or beyond `nlr`. See MICROPY_VM_HOOK_INIT.
static nlr_buf_t *bytecode_nlr(nlr_buf_t *nlr, uint32_t vm_end) {
    for (; nlr; nlr = nlr->prev) {
        uint32_t lr = (uint32_t)nlr->regs[NLR_LR];
        mp_code_state_t *state = nlr->ret_val;
        if (lr > (uint32_t)mp_execute_bytecode && lr < vm_end && in_ram((uint32_t)state)
            && in_heap((uint32_t)state->fun_bc)
            && (state->fun_bc->base.type == &mp_type_fun_bc || state->fun_bc->base.type == &mp_type_gen_wrap)) {
            break;
        }
    }
    return nlr;
}

// Adds each call of @compiled code, from `nlr` up to `end`, as its jump buffer: see probe.py.
static void add_compiled(frame_t **next, frame_t *limit, nlr_buf_t *nlr, nlr_buf_t *end) {
    for (; nlr != end && *next < limit; nlr = nlr->prev) {
        if (in_heap((uint32_t)nlr->regs[NLR_LR]) && in_heap((uint32_t)nlr->ret_val)) {
            *(*next)++ = (frame_t) {(const byte *)nlr, NULL, COMPILED};
        }
    }
}

// Writes the running functions to the scratch buffer, innermost first, and returns their number.
ENTRY size_t probe_stack(uint32_t pc, uint32_t *sp, uint32_t lr, uint32_t vm_end) {
    frame_t *first = (frame_t *)SCRATCH_START, *next = first;
    nlr_buf_t *inner = MP_STATE_THREAD(nlr_top), *nlr = bytecode_nlr(inner, vm_end);
    uint32_t *limit = nlr ? nlr->regs[NLR_SP] : (void *)stack_top;
    if (in_heap(pc)) {
        sp = add_native(&next, pc, sp, limit) ?: sp;
    } else if (returns_to_native(lr) && !stack_holds(lr, sp, limit)) {
        sp = add_native(&next, lr, sp, limit) ?: sp;  // in a helper that has saved nothing
    }
    while (next < first + MOST_FRAMES) {
        if (sp < limit) {
            sp = (returns_to_native(*sp) ? add_native(&next, *sp, sp + 1, limit) : NULL) ?: sp + 1;
        } else if (nlr) {
            add_compiled(&next, first + MOST_FRAMES - 1, inner, nlr);
            inner = nlr;
            mp_code_state_t *state = nlr->ret_val;
            *next++ = (frame_t) {state->fun_bc->bytecode, state->fun_bc->context, state->ip};
            sp = (uint32_t *)(nlr + 1);
            nlr = bytecode_nlr(nlr->prev, vm_end);
            limit = nlr ? nlr->regs[NLR_SP] : (void *)stack_top;
        } else {
            break;
        }
    }
    return next - first;
}

static const mp_obj_fun_bc_t *native_function(const byte *code) {
    for (byte *block = AREA.gc_pool_start; block < AREA.gc_pool_end; block += BLOCK) {
        const mp_obj_fun_bc_t *function = (void *)block;
        const mp_obj_type_t *type = function->base.type;
        if (function->bytecode == code
            && (type == &mp_type_fun_viper || type == &mp_type_fun_native || type == &mp_type_native_gen_wrap)) {
            return function;
        }
    }
    return NULL;
}

// A viper function has no name but the one that its module, or else some class, knows it by.
static const char *viper_name(const mp_obj_fun_bc_t *function) {
    const mp_map_t *globals = &function->context->module.globals->map;
    mp_map_elem_t *ranges[][2] = {
        {globals->table, globals->table + globals->alloc},
        {(void *)AREA.gc_pool_start, (void *)AREA.gc_pool_end},
    };
    for (size_t i = 0; i < MP_ARRAY_SIZE(ranges); i++) {
        for (mp_map_elem_t *item = ranges[i][0]; item < ranges[i][1]; item++) {
            if (item->value == MP_OBJ_FROM_PTR(function) && mp_obj_is_qstr(item->key)
                && MP_OBJ_QSTR_VALUE(item->key) < QSTR_TOTAL()) {
                return qstr_str(MP_OBJ_QSTR_VALUE(item->key));
            }
        }
    }
    return "<viper>";
}

static size_t line_number(const byte *code, const byte *ip) {
    MP_BC_PRELUDE_SIG_DECODE(code);
    MP_BC_PRELUDE_SIZE_DECODE(code);
    const byte *lines_end = code + n_info;
    for (size_t name = 0; name < 1 + n_pos_args + n_kwonly_args; name++) {
        code = mp_decode_uint_skip(code);
    }
    return mp_bytecode_get_source_line(code, lines_end, ip - (lines_end + n_cell));
}

// Writes the place that one frame_t stands for to the scratch buffer. False if it is unknown.
ENTRY bool probe_place(const byte *code, const mp_module_context_t *context, const byte *ip) {
    const mp_obj_fun_bc_t bytecode = {.base = {&mp_type_fun_bc}, .context = context, .bytecode = code};
    const mp_obj_fun_bc_t *function = ip ? &bytecode : native_function(code);
    if (function) {
        bool is_viper = function->base.type == &mp_type_fun_viper;
        *(place_t *)SCRATCH_START = (place_t) {
            qstr_str(function->context->constants.qstr_table[0]),
            is_viper ? viper_name(function) : qstr_str(mp_obj_fun_get_name(function)),
            ip ? line_number(code, ip) : 0,
        };
    }
    return function;
}
