// The heap: its size, its roots, and counts of what is taken from it.

#include "port.h"
#include "py/gc.h"
#include "shared/runtime/gchelper.h"
#include "shared/runtime/softtimer.h"

#define BLOCK MICROPY_BYTES_PER_GC_BLOCK

void heap_init(void) {
    // Each block also needs three bits of tables, and the tables one spare block.
    size_t tables = shared.heap_size / BLOCK * 3 / 8 + BLOCK;
    gc_init(heap_start, heap_start + shared.heap_size + tables);
    shared.heap_table = (uint32_t)MP_STATE_MEM(area).gc_alloc_table_start;
    shared.heap_table_size = MP_STATE_MEM(area).gc_alloc_table_byte_len;
}

// False of an address outside the heap. The table has two bits for each block, and 0 means free.
bool heap_is_free(const void *address) {
    size_t block = ((const byte *)address - MP_STATE_MEM(area).gc_pool_start) / BLOCK;
    return block / 4 < MP_STATE_MEM(area).gc_alloc_table_byte_len
        && !(MP_STATE_MEM(area).gc_alloc_table_start[block / 4] >> block % 4 * 2 & 3);
}

void gc_collect(void) {
    gc_collect_start();
    gc_helper_collect_regs_and_stack();
    soft_timer_gc_mark_all();
    gc_collect_end();
    dac_after_collection();
}

// The profiler turns the `nop` into a stop, so that watching changes no instruction count.
static __attribute__((noinline, noclone)) void *counted(void *memory, size_t bytes) {
    if (memory) {
        shared.allocations++;
        shared.allocated_blocks += (bytes + BLOCK - 1) / BLOCK;
        __asm volatile (".global allocation_site\nallocation_site: nop" ::: "memory");
    }
    return memory;
}

// The linker sends MicroPython's calls of gc_alloc and gc_realloc to these.
void *__real_gc_alloc(size_t bytes, unsigned flags);
void *__real_gc_realloc(void *old, size_t bytes, bool may_move);

void *__wrap_gc_alloc(size_t bytes, unsigned flags) {
    return counted(__real_gc_alloc(bytes, flags), bytes);
}

void *__wrap_gc_realloc(void *old, size_t bytes, bool may_move) {
    size_t old_bytes = old ? gc_nbytes(old) : 0;
    void *memory = __real_gc_realloc(old, bytes, may_move);
    if (bytes <= old_bytes) {
        return memory;
    }
    return counted(memory, memory == old ? bytes - old_bytes : bytes);
}
