// The choices of MicroPython's stm32 port for the two boards, less the parts that no console has.
// The Makefile chooses the floats.

#include <alloca.h>
#include <stdint.h>

#define MICROPY_CONFIG_ROM_LEVEL MICROPY_CONFIG_ROM_LEVEL_EXTRA_FEATURES
#define MICROPY_HW_BOARD_NAME "Pillbox chip core"
#define MICROPY_HW_MCU_NAME "Cortex-M"
#define MICROPY_PY_SYS_PLATFORM "pyboard"

// The interpreter.
#define MICROPY_ALLOC_PATH_MAX 128
#define MICROPY_EMERGENCY_EXCEPTION_BUF_SIZE 0
#define MICROPY_EMIT_INLINE_THUMB 1
#define MICROPY_EMIT_THUMB 1
#define MICROPY_ENABLE_EMERGENCY_EXCEPTION_BUF 1
#define MICROPY_ENABLE_GC 1
#define MICROPY_GC_STACK_ENTRY_TYPE uint16_t
#define MICROPY_LONGINT_IMPL MICROPY_LONGINT_IMPL_MPZ
#define MICROPY_OPT_COMPUTED_GOTO 1
#define MICROPY_OPT_MAP_LOOKUP_CACHE 1
#define MICROPY_PERSISTENT_CODE_LOAD 1
#define MICROPY_SCHEDULER_DEPTH 8
#define MICROPY_SCHEDULER_STATIC_NODES 1
#define MICROPY_USE_INTERNAL_ERRNO 1

// Files.
#define MICROPY_FATFS_ENABLE_LFN 2
#define MICROPY_FATFS_LFN_CODE_PAGE 437
#define MICROPY_FATFS_MULTI_PARTITION 1
#define MICROPY_FATFS_RPATH 2
#define MICROPY_FATFS_USE_LABEL 1
#define MICROPY_READER_VFS 1
#define MICROPY_VFS 1
#define MICROPY_VFS_ROM_IOCTL 0

// Modules.
#define MICROPY_PY_HASHLIB_MD5 0
#define MICROPY_PY_HASHLIB_SHA1 0
#define MICROPY_PY_CRYPTOLIB 0
#define MICROPY_PY_MACHINE 1
#define MICROPY_PY_MACHINE_BARE_METAL_FUNCS 1
#define MICROPY_PY_MACHINE_BOOTLOADER 1
#define MICROPY_PY_MACHINE_DISABLE_IRQ_ENABLE_IRQ 1
#define MICROPY_PY_MACHINE_FREQ_NUM_ARGS_MAX 4
#define MICROPY_PY_MACHINE_INCLUDEFILE "modmachine.inc"
#define MICROPY_PY_MACHINE_RESET 1
#define MICROPY_PY_MACHINE_SPI 1
#define MICROPY_PY_MACHINE_SPI_LSB 0x80
#define MICROPY_PY_MACHINE_SPI_MSB 0
#define MICROPY_PY_MACHINE_TIMER 1
#define MICROPY_PY_OS_SYNC 1
#define MICROPY_PY_OS_UNAME 1
#define MICROPY_PY_RANDOM_SEED_INIT_FUNC entropy()
#define MICROPY_PY_TIME_GMTIME_LOCALTIME_MKTIME 1
#define MICROPY_PY_TIME_INCLUDEFILE "modtime.inc"
#define MICROPY_PY_TIME_TIME_TIME_NS 1

// Leaves each running function's state where probe.c can find it, for one instruction a call.
// The field is otherwise unused until an exception arrives.
#define MICROPY_VM_HOOK_INIT nlr.ret_val = code_state;

#define MICROPY_EVENT_POLL_HOOK { extern void poll_events(void); poll_events(); }
#define MICROPY_MAKE_POINTER_CALLABLE(p) ((void *)((uint32_t)(p) | 1))
#define MP_NEED_LOG2 1
#define MP_SSIZE_MAX 0x7fffffff
#define MP_STATE_PORT MP_STATE_VM
#define INT_FMT "%d"
#define UINT_FMT "%u"

typedef int mp_int_t;
typedef unsigned int mp_uint_t;
typedef long mp_off_t;

uint32_t entropy(void);
