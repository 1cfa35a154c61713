// Strings that C names cannot spell.
Q(/flash)
Q(/flash/lib)
Q(/rom)
Q(/rom/lib)
Q(/sd)
Q(/sd/lib)
Q(VCP+MSC)
