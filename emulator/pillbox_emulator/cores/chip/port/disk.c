// Block devices whose blocks are on the PC: pyb.Flash, and the card that a board may boot from.

#include "extmod/vfs.h"
#include "extmod/vfs_fat.h"
#include "port.h"
#include "py/mperrno.h"

#define BLOCK_SIZE 512

static const mp_obj_base_t disks[] = {
    [DISK_FLASH] = {&pyb_flash_type},
    [DISK_CARD] = {&pyb_flash_type},
};

static unsigned disk_of(mp_obj_t self) {
    return (const mp_obj_base_t *)MP_OBJ_TO_PTR(self) - disks;
}

static mp_obj_t disk_make_new(const mp_obj_type_t *type, size_t n_args, size_t n_kw, const mp_obj_t *args) {
    mp_arg_check_num(n_args, n_kw, 0, 0, true);
    return MP_OBJ_FROM_PTR(&disks[DISK_FLASH]);
}

static mp_obj_t transfer(unsigned reason, mp_obj_t self, mp_obj_t block, mp_obj_t buffer) {
    mp_buffer_info_t data;
    mp_get_buffer_raise(buffer, &data, reason == REQUEST_DISK_READ ? MP_BUFFER_WRITE : MP_BUFFER_READ);
    bool done = request(reason, disk_of(self), mp_obj_get_int(block), (uint32_t)data.buf, data.len / BLOCK_SIZE);
    return MP_OBJ_NEW_SMALL_INT(done ? 0 : -MP_EIO);
}

static mp_obj_t disk_readblocks(mp_obj_t self, mp_obj_t block, mp_obj_t buffer) {
    return transfer(REQUEST_DISK_READ, self, block, buffer);
}
static MP_DEFINE_CONST_FUN_OBJ_3(disk_readblocks_obj, disk_readblocks);

static mp_obj_t disk_writeblocks(mp_obj_t self, mp_obj_t block, mp_obj_t buffer) {
    return transfer(REQUEST_DISK_WRITE, self, block, buffer);
}
static MP_DEFINE_CONST_FUN_OBJ_3(disk_writeblocks_obj, disk_writeblocks);

static mp_int_t block_count(mp_obj_t self) {
    return request(REQUEST_DISK_BLOCKS, disk_of(self));
}

static mp_obj_t disk_control(mp_obj_t self, mp_obj_t operation, mp_obj_t argument) {
    switch (mp_obj_get_int(operation)) {
        case MP_BLOCKDEV_IOCTL_INIT:
        case MP_BLOCKDEV_IOCTL_DEINIT:
        case MP_BLOCKDEV_IOCTL_SYNC:
            return MP_OBJ_NEW_SMALL_INT(0);
        case MP_BLOCKDEV_IOCTL_BLOCK_COUNT:
            return MP_OBJ_NEW_SMALL_INT(block_count(self));
        case MP_BLOCKDEV_IOCTL_BLOCK_SIZE:
            return MP_OBJ_NEW_SMALL_INT(BLOCK_SIZE);
        default:
            return MP_OBJ_NEW_SMALL_INT(-1);
    }
}
static MP_DEFINE_CONST_FUN_OBJ_3(disk_control_obj, disk_control);

// Mounts a disk's FAT volume, and makes it the working folder.
bool disk_mount(unsigned disk, qstr where) {
    mp_obj_t device = MP_OBJ_FROM_PTR(&disks[disk]);
    nlr_buf_t nlr;
    if (!block_count(device) || nlr_push(&nlr) != 0) {
        return false;
    }
    mp_obj_t volume = mp_call_function_1(MP_OBJ_FROM_PTR(&mp_fat_vfs_type), device);
    nlr_pop();
    return mp_vfs_mount_and_chdir_protected(volume, MP_OBJ_NEW_QSTR(where)) == 0;
}

static const mp_rom_map_elem_t flash_names[] = {
    NAMED(readblocks, &disk_readblocks_obj),
    NAMED(writeblocks, &disk_writeblocks_obj),
    NAMED(ioctl, &disk_control_obj),
};
static MP_DEFINE_CONST_DICT(flash_locals, flash_names);

MP_DEFINE_CONST_OBJ_TYPE(pyb_flash_type, MP_QSTR_Flash, MP_TYPE_FLAG_NONE,
    make_new, disk_make_new, locals_dict, &flash_locals);
