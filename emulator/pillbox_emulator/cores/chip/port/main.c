// Power-on and soft reset, in the order of the stm32 port.

#include <string.h>

#include "extmod/vfs.h"
#include "extmod/vfs_rom.h"
#include "port.h"
#include "py/builtin.h"
#include "py/gc.h"
#include "py/objstr.h"
#include "py/stackctrl.h"
#include "shared/readline/readline.h"
#include "shared/runtime/pyexec.h"
#include "shared/runtime/softtimer.h"

#define STACK_MARGIN 1024
#define BOOT_ERROR_BLINK_MS 2000
#define MAIN_ERROR_BLINK_MS 1500
#define CAUSE_SOFT_RESET 0

extern char data_source[], data_start[], data_end[], bss_start[], bss_end[];

static void mount_romfs(void) {
    #if MICROPY_VFS_ROM
    static const mp_obj_str_t empty = {{&mp_type_bytes}, 0, 4, (const byte *)"\xd2\xcd\x31\x00"};
    if (request(REQUEST_HAS_ROMFS)) {
        mp_obj_t volume = mp_call_function_1(MP_OBJ_FROM_PTR(&mp_type_vfs_rom), MP_OBJ_FROM_PTR(&empty));
        mp_vfs_mount_and_chdir_protected(volume, MP_OBJ_NEW_QSTR(MP_QSTR__slash_rom));
        mp_obj_list_append(mp_sys_path, MP_OBJ_NEW_QSTR(MP_QSTR__slash_rom));
        mp_obj_list_append(mp_sys_path, MP_OBJ_NEW_QSTR(MP_QSTR__slash_rom_slash_lib));
    }
    #endif
}

static void mount_disks(void) {
    mount_romfs();
    if (!disk_mount(DISK_FLASH, MP_QSTR__slash_flash)) {
        request(REQUEST_FLASH_FORMAT);
        disk_mount(DISK_FLASH, MP_QSTR__slash_flash);
    }
    if (mp_vfs_import_stat("SKIPSD") == MP_IMPORT_STAT_NO_EXIST && request(REQUEST_FINDS_BOOT_CARD)
        && disk_mount(DISK_CARD, MP_QSTR__slash_sd)) {
        mp_obj_list_append(mp_sys_path, MP_OBJ_NEW_QSTR(MP_QSTR__slash_sd));
        mp_obj_list_append(mp_sys_path, MP_OBJ_NEW_QSTR(MP_QSTR__slash_sd_slash_lib));
    }
    mp_obj_list_append(mp_sys_path, MP_OBJ_NEW_QSTR(MP_QSTR__slash_flash));
    mp_obj_list_append(mp_sys_path, MP_OBJ_NEW_QSTR(MP_QSTR__slash_flash_slash_lib));
}

// Returns when a soft reset is due.
static void run_scripts_and_repl(void) {
    int result = pyexec_file_if_exists("boot.py");
    if (result & PYEXEC_FORCED_EXIT) {
        return;
    }
    usb_start();
    int blink_ms = result ? 0 : BOOT_ERROR_BLINK_MS;
    if (result && pyexec_mode_kind == PYEXEC_MODE_FRIENDLY_REPL) {
        result = pyexec_file_if_exists("main.py");
        if (result & PYEXEC_FORCED_EXIT) {
            return;
        }
        blink_ms = result ? 0 : MAIN_ERROR_BLINK_MS;
    }
    request(REQUEST_REPL);
    if (blink_ms) {
        mp_hal_delay_ms(blink_ms);
    }
    while (!(pyexec_mode_kind == PYEXEC_MODE_RAW_REPL ? pyexec_raw_repl() : pyexec_friendly_repl())) {
    }
}

ENTRY NORETURN void power_on(void) {
    memcpy(data_start, data_source, data_end - data_start);
    memset(bss_start, 0, bss_end - bss_start);
    for (;;) {
        mp_stack_set_top(stack_top);
        mp_stack_set_limit(stack_top - stack_bottom - STACK_MARGIN);
        heap_init();
        mp_init();
        readline_init0();
        irq_restore(0);
        mount_disks();
        run_scripts_and_repl();

        soft_timer_deinit();
        timer_forget_all();
        pin_forget_handlers();
        dac_forget_buffer();
        // This stops SPI before the finalisers close files, as on the board.
        request(REQUEST_SOFT_RESET);
        shared.reset_cause = CAUSE_SOFT_RESET;
        gc_sweep_all();
        irq_disable();
        mp_deinit();
    }
}

void nlr_jump_fail(void *exception) {
    mp_obj_print_exception(&mp_plat_print, MP_OBJ_FROM_PTR(exception));
    for (;;) {
        request(REQUEST_FATAL);
    }
}

void abort(void) {
    for (;;) {
        request(REQUEST_FATAL);
    }
}
