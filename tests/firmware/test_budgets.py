from benchmarks import firmware


def test_it_fits_the_black_pills_flash_with_4_kb_to_spare():
    assert firmware.flash_left() >= 4096


def test_a_rom_gets_40000_bytes_of_heap_and_most_of_it_in_one_piece():
    free, largest = firmware.heap()
    assert free >= 40_000
    assert largest >= 32_000


def test_the_worst_busy_frame_takes_40000_instructions_and_no_heap():
    _, worst, allocated = firmware.frame_work()
    assert worst <= 40_000
    assert allocated == 0


def test_every_launch_leaves_the_same_heap():
    """The benchmark does this 200 times."""
    heaps = firmware.heaps_after_launches(6)
    assert heaps[0]
    assert heaps == [heaps[0]] * 6
