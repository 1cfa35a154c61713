// FatFs as a PC's card reader uses it: MicroPython's settings, but with names in UTF-8.

#define MICROPY_INCLUDED_PY_MPCONFIG_H
#define MICROPY_FATFS_ENABLE_LFN 1
#include "lib/oofatfs/ffconf.h"

#undef FF_LFN_UNICODE
#undef FF_LFN_BUF
#undef FF_SFN_BUF
#define FF_LFN_UNICODE 2
#define FF_LFN_BUF 765
#define FF_SFN_BUF 34
