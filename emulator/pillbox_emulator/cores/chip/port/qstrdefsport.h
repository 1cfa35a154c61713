// Strings that C names cannot spell.
Q(/flash)
Q(/flash/lib)
Q(/sd)
Q(/sd/lib)
Q(VCP+MSC)
