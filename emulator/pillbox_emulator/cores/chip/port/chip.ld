/* As in protocol.py. The heap starts after the static data; heap.c gives it the board's size. */
MEMORY {
    FLASH (rx) : ORIGIN = 0x08000000 + 800K, LENGTH = 480K
    RAM (rwx) : ORIGIN = 0x24000000, LENGTH = 800K
}

stack_top = ORIGIN(RAM) + LENGTH(RAM);
stack_bottom = stack_top - 16K;

SECTIONS {
    .text : { KEEP(*(.entry)) *(.text*) *(.rodata*) . = ALIGN(4); } > FLASH
    .data : { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
    data_source = LOADADDR(.data);
    .bss : { bss_start = .; *(.bss*) *(COMMON) . = ALIGN(4); bss_end = .; } > RAM
    heap_start = ALIGN(1024);
    /DISCARD/ : { *(.ARM.exidx*) }
}
