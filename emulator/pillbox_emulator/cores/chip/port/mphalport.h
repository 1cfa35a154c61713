// What MicroPython's own files expect of a port's hardware layer.
#pragma once

#include "shared/runtime/interrupt_char.h"

uint32_t irq_disable(void);
void irq_restore(uint32_t state);

#define MICROPY_BEGIN_ATOMIC_SECTION() irq_disable()
#define MICROPY_END_ATOMIC_SECTION(state) irq_restore(state)
#define MICROPY_PY_PENDSV_ENTER uint32_t irq_state = irq_disable();
#define MICROPY_PY_PENDSV_EXIT irq_restore(irq_state);
