// Lets encodings.c replace these two methods of MicroPython's objstr.c.
#pragma weak str_encode_obj
#pragma weak bytes_decode_obj
