// A program of its own: the PC's card reader. The PC calls these functions one at a time to make,
// fill and read FAT volumes with MicroPython's FatFs. Each returns a count, or minus a FRESULT.

#include <string.h>

#include "request.h"
// Its source, since append_file and next_entry need its private functions.
#include "lib/oofatfs/ff.c"

#define MOST_RUNS 2048

static FATFS volume;
static FIL file;
static FF_DIR folder;
static DWORD stamp;

typedef struct {
    uint32_t size, stamp, is_folder, run_count;
    char name[FF_LFN_BUF + 3];
    struct { uint32_t first, end; } runs[MOST_RUNS];  // of blocks
} entry_t;

__attribute__((noinline, noclone)) int32_t send_request(uint32_t reason) {
    shared.request = reason;
    STOP_FOR_ANSWER();
    return shared.answer;
}

DWORD get_fattime(void) {
    return stamp;
}

DRESULT disk_read(void *drive, BYTE *buffer, DWORD block, UINT count) {
    return request(REQUEST_DISK_READ, block, (uint32_t)buffer, count) ? RES_OK : RES_ERROR;
}

DRESULT disk_write(void *drive, const BYTE *buffer, DWORD block, UINT count) {
    return request(REQUEST_DISK_WRITE, block, (uint32_t)buffer, count) ? RES_OK : RES_ERROR;
}

DRESULT disk_ioctl(void *drive, BYTE command, void *result) {
    if (command == GET_SECTOR_COUNT) {
        *(DWORD *)result = request(REQUEST_DISK_BLOCKS);
    } else if (command == GET_BLOCK_SIZE) {
        *(DWORD *)result = 1;
    } else if (command == IOCTL_INIT || command == IOCTL_STATUS) {
        *(DSTATUS *)result = 0;
    }
    return RES_OK;
}

ENTRY int format(void *work, UINT work_size, DWORD cluster_size) {
    stamp = 1 << 21 | 1 << 16;
    return -f_mkfs(&volume, FM_FAT | FM_FAT32 | FM_SFD, cluster_size, work, work_size);
}

ENTRY int mount(void) {
    return -f_mount(&volume);
}

ENTRY int make_folder(const char *path, DWORD time) {
    stamp = time;
    return -f_mkdir(&volume, path);
}

ENTRY int remove_path(const char *path) {
    return -f_unlink(&volume, path);
}

ENTRY int create_file(const char *path, DWORD time) {
    stamp = time;
    return -f_open(&volume, &file, path, FA_WRITE | FA_CREATE_ALWAYS);
}

// Goes to the end of a folder from which nothing has been removed, for append_file.
ENTRY int open_folder_at_end(const char *path) {
    return -(f_opendir(&volume, &folder, path) ?: dir_alloc(&folder, 1));
}

// Like create_file, but does not search the folder for the name, a free short name or a free place:
// that makes filling a folder take quadratic time. The PC vouches that name and serial are new.
ENTRY int append_file(const char *name, DWORD time, DWORD serial) {
    stamp = time;
    FRESULT result = create_name(&folder, &name);
    BYTE flags = folder.fn[NSFLAG];
    if (flags & NS_LOSS) {
        for (int i = 7; i > 1; i--, serial /= 10) {
            folder.fn[i] = '0' + serial % 10;
        }
        folder.fn[0] = folder.fn[0] == ' ' ? '_' : folder.fn[0];
        folder.fn[1] = '~';
    }
    UINT length = 0;
    while (flags & NS_LFN && volume.lfnbuf[length]) {
        length++;
    }
    // The parts of the long name come last first, and then the entry itself.
    for (int part = (length + 12) / 13; part >= 0 && !result; part--) {
        if ((result = move_window(&volume, folder.sect))) {
            break;
        }
        if (part) {
            put_lfn(volume.lfnbuf, folder.dir, part, sum_sfn(folder.fn));
        } else {
            memcpy(folder.dir, folder.fn, NSFLAG);
            folder.dir[DIR_NTres] = flags & (NS_BODY | NS_EXT);
            file = (FIL) {.obj = {.fs = &volume, .id = volume.id}, .flag = FA_WRITE | FA_MODIFIED,
                .dir_sect = folder.sect, .dir_ptr = folder.dir};
        }
        volume.wflag = 1;
        result = dir_next(&folder, 1);
    }
    return -result;
}

ENTRY int open_file(const char *path) {
    return -f_open(&volume, &file, path, FA_READ);
}

ENTRY int write_file(const void *data, UINT size) {
    FRESULT result = f_write(&file, data, size, &size);
    return result ? -result : size;
}

ENTRY int read_file(void *data, UINT size) {
    FRESULT result = f_read(&file, data, size, &size);
    return result ? -result : size;
}

ENTRY int close_file(void) {
    return -f_close(&file);
}

ENTRY int open_folder(const char *path) {
    return -f_opendir(&volume, &folder, path);
}

// A file in too many pieces, or with a broken chain, is said to lie all over the volume.
static void find_runs(entry_t *entry, DWORD cluster) {
    uint32_t count = 0, clusters = entry->size ? (entry->size - 1) / (volume.csize * FF_MAX_SS) + 1 : 0;
    for (; clusters--; cluster = get_fat(&folder.obj, cluster)) {
        DWORD block = clst2sect(&volume, cluster);
        if (!block || count == MOST_RUNS) {
            entry->runs[0].first = 0;
            entry->runs[0].end = UINT32_MAX;
            count = 1;
            break;
        }
        if (!count || entry->runs[count - 1].end != block) {
            entry->runs[count++].first = block;
        }
        entry->runs[count - 1].end = block + volume.csize;
    }
    entry->run_count = count;
}

// Returns the length of the name, which is 0 after the last entry.
ENTRY int next_entry(entry_t *entry) {
    FRESULT result = dir_read(&folder, 0);
    if (result) {
        return result == FR_NO_FILE ? 0 : -result;
    }
    FILINFO info;
    get_fileinfo(&folder, &info);
    entry->size = info.fsize;
    entry->stamp = info.fdate << 16 | info.ftime;
    entry->is_folder = info.fattrib & AM_DIR;
    strcpy(entry->name, info.fname);
    find_runs(entry, ld_clust(&volume, folder.dir));
    result = dir_next(&folder, 0);
    return result && result != FR_NO_FILE ? -result : strlen(info.fname);
}
