// machine.mem8, mem16 and mem32, in `stm` too. Addresses outside flash and RAM go to the PC.

#include "extmod/modmachine.h"
#include "port.h"

#define CLEAN_CACHE_LINE 0xE000EF68

typedef struct {
    uint32_t words[8];
} cache_line_t;

// Does what the PC's model would, for the lines that the DAC plays: there are 30 in each frame.
static bool cleaned(uint32_t address) {
    uint32_t offset = (address & -sizeof(cache_line_t)) - shared.cached_start;
    if (offset >= shared.cached_size) {
        return false;
    }
    *(cache_line_t *)(BEHIND_CACHE_START + offset) = *(cache_line_t *)(shared.cached_start + offset);
    return true;
}

static bool is_memory(uint32_t address) {
    return address - FLASH_START < FLASH_SIZE || address - RAM_START < RAM_SIZE;
}

static mp_obj_t memory_subscr(mp_obj_t self_in, mp_obj_t index, mp_obj_t value) {
    if (value == MP_OBJ_NULL) {
        return MP_OBJ_NULL;
    }
    unsigned size = ((machine_mem_obj_t *)MP_OBJ_TO_PTR(self_in))->elem_size;
    uint32_t address = mp_obj_get_int_truncated(index);
    if (address & (size - 1)) {
        mp_raise_msg_varg(&mp_type_ValueError, MP_ERROR_TEXT("address %08x is not aligned to %d bytes"),
            address, size);
    }
    if (value == MP_OBJ_SENTINEL) {
        return mp_obj_new_int(!is_memory(address) ? request(REQUEST_REGISTER_READ, address, size)
            : size == 1 ? *(uint8_t *)address : size == 2 ? *(uint16_t *)address : *(int32_t *)address);
    }
    uint32_t word = mp_obj_get_int_truncated(value);
    if (!is_memory(address)) {
        if (address != CLEAN_CACHE_LINE || size != 4 || !cleaned(word)) {
            request(REQUEST_REGISTER_WRITE, address, word, size);
        }
    } else if (size == 1) {
        *(uint8_t *)address = word;
    } else if (size == 2) {
        *(uint16_t *)address = word;
    } else {
        *(uint32_t *)address = word;
    }
    return mp_const_none;
}

static MP_DEFINE_CONST_OBJ_TYPE(memory_type, MP_QSTR_mem, MP_TYPE_FLAG_NONE, subscr, memory_subscr);

const machine_mem_obj_t machine_mem8_obj = {{&memory_type}, 1};
const machine_mem_obj_t machine_mem16_obj = {{&memory_type}, 2};
const machine_mem_obj_t machine_mem32_obj = {{&memory_type}, 4};

static const mp_rom_map_elem_t stm_names[] = {
    { MP_ROM_QSTR(MP_QSTR___name__), MP_ROM_QSTR(MP_QSTR_stm) },
    NAMED(mem8, &machine_mem8_obj),
    NAMED(mem16, &machine_mem16_obj),
    NAMED(mem32, &machine_mem32_obj),
};
static MP_DEFINE_CONST_DICT(stm_globals, stm_names);

const mp_obj_module_t stm_module = {{&mp_type_module}, (mp_obj_dict_t *)&stm_globals};
MP_REGISTER_MODULE(MP_QSTR_stm, stm_module);
